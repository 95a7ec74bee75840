import type { OrganizationMember } from "@bitfab/api"
import { Plus } from "lucide-react"
import { type ReactNode, useState } from "react"
import { useRead, useWrite } from "../../api/hooks"
import { formatMoment, personName, plural, UNKNOWN } from "../../lib/format"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { Section } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { type Column, Table } from "../../ui/table"
import { EditMember, MemberFields, readMember } from "./member-dialog"
import { ShownOnce } from "./shown-once"

function Remove({ member }: { member: OrganizationMember }): ReactNode {
  const remove = useWrite("DELETE /organizationMembers/:memberId")
  const keys = useRead("GET /apiKeys", {}).data?.keys
  const active = keys?.filter(({ owner, revokedAt }) => owner.id === member.id && !revokedAt)
  return (
    <FormDialog
      trigger={<Button variant="quiet">Remove</Button>}
      title={`Remove ${personName(member)}?`}
      description={`This revokes their ${active ? plural(active.length, "API key") : "API keys"}, signs them out and unassigns their assertions. What they decided keeps their name.`}
      submitLabel="Remove member"
      isDestructive
      onSubmit={() => remove.mutateAsync({ memberId: member.id })}
    />
  )
}

function columnsWith(invite: (member: OrganizationMember) => void): Column<OrganizationMember>[] {
  return [
    {
      header: "Name",
      cell: ({ fullName, isOwner }) => (
        <div className="row">
          <span className="truncate">{fullName ?? UNKNOWN}</span>
          {isOwner && <Badge label="Owner" />}
        </div>
      ),
    },
    { header: "Email", cell: ({ email }) => <div className="truncate">{email ?? UNKNOWN}</div> },
    {
      header: "Actions",
      headerCell: null,
      width: 220,
      align: "end",
      cell: (member) => (
        <>
          <Button variant="quiet" onClick={() => invite(member)}>
            Sign-in link
          </Button>
          <EditMember trigger={<Button variant="quiet">Edit</Button>} member={member} />
          {!member.isOwner && <Remove member={member} />}
        </>
      ),
    },
  ]
}

export function Members(): ReactNode {
  const members = useRead("GET /organizationMembers", {})
  const link = useWrite("POST /organizationMembers/:memberId/signInLink")
  const add = useWrite("POST /organizationMembers", ({ member }) => invite(member))
  const [invited, setInvited] = useState<OrganizationMember>()

  function invite(member: OrganizationMember): void {
    setInvited(member)
    link.mutate({ memberId: member.id })
  }

  const newMember = (
    <FormDialog
      trigger={<Button icon={Plus}>Add member</Button>}
      title="Add a member"
      description="You get a sign-in link to give them. No email is sent."
      submitLabel="Add member"
      onSubmit={(form) => add.mutateAsync(readMember(form))}
    >
      <MemberFields />
    </FormDialog>
  )
  return (
    <Section title="Members" actions={newMember}>
      {invited && link.data && (
        <ShownOnce
          what="the link"
          title={`Send this link to ${personName(invited)}.`}
          secret={location.origin + link.data.path}
        >
          It signs them in once, until {formatMoment(link.data.expiresAt)}, and replaces their
          earlier links.
        </ShownOnce>
      )}
      <Loaded query={members}>
        {(data) => (
          <Table
            label="Members"
            columns={columnsWith(invite)}
            rows={data.members}
            rowKey={({ id }) => id}
          />
        )}
      </Loaded>
    </Section>
  )
}
