import type { OrganizationMember } from "@bitfab/api"
import type { ReactElement, ReactNode } from "react"
import { useWrite } from "../../api/hooks"
import type { FormValues } from "../../lib/form-values"
import { FormDialog } from "../../ui/dialog"
import { TextField } from "../../ui/fields"

export function MemberFields({ saved }: { saved?: OrganizationMember }): ReactNode {
  return (
    <>
      <TextField
        label="Email"
        name="email"
        type="email"
        defaultValue={saved?.email ?? ""}
        required
      />
      <TextField
        label="Name"
        name="fullName"
        defaultValue={saved?.fullName ?? ""}
        required={!!saved?.fullName}
      />
    </>
  )
}

export function readMember(form: FormValues): { email: string; fullName: string | undefined } {
  return { email: form.text("email"), fullName: form.optional("fullName") }
}

interface EditMemberProps {
  trigger: ReactElement
  member: OrganizationMember
}

export function EditMember({ trigger, member }: EditMemberProps): ReactNode {
  const update = useWrite("PATCH /organizationMembers/:memberId")
  return (
    <FormDialog
      trigger={trigger}
      title="Name and address"
      description="The name is shown on every decision that this member has made. Assertions are assigned by the address."
      submitLabel="Save member"
      version={member.version}
      onSubmit={(form, expectedVersion) =>
        update.mutateAsync({ memberId: member.id, expectedVersion, ...readMember(form) })
      }
    >
      <MemberFields saved={member} />
    </FormDialog>
  )
}
