import type { ApiKey } from "@bitfab/api"
import { Plus } from "lucide-react"
import type { ReactNode } from "react"
import { useRead, useWrite } from "../../api/hooks"
import { useMemberOptions } from "../../api/options"
import { personName } from "../../lib/format"
import { Badge } from "../../ui/badge"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { SelectField, TextField } from "../../ui/fields"
import { Section } from "../../ui/page"
import { Loaded } from "../../ui/states"
import { type Column, Table } from "../../ui/table"
import { Time } from "../../ui/time"
import { useMe } from "../session/session"
import { ShownOnce } from "./shown-once"

function Revoke({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const revoke = useWrite("DELETE /apiKeys/:keyId")
  return (
    <FormDialog
      trigger={<Button variant="quiet">Revoke</Button>}
      title={`Revoke ${apiKey.name ?? `${apiKey.prefix}…`}?`}
      description="Programs that use it are refused from now on, and browsers that signed in with it, or by a link made with it, are signed out."
      submitLabel="Revoke key"
      isDestructive
      onSubmit={() => revoke.mutateAsync({ keyId: apiKey.id })}
    />
  )
}

const columns: Column<ApiKey>[] = [
  { header: "Name", cell: (key) => <div className="truncate">{key.name ?? "Unnamed"}</div> },
  { header: "Key", cell: (key) => <code>{key.prefix}…</code> },
  { header: "Owner", cell: (key) => <div className="truncate">{personName(key.owner)}</div> },
  { header: "Created", width: 120, cell: (key) => <Time value={key.createdAt} /> },
  {
    header: "Actions",
    headerCell: null,
    width: 100,
    align: "end",
    cell: (key) => (key.revokedAt ? <Badge label="Revoked" /> : <Revoke apiKey={key} />),
  },
]

export function ApiKeys(): ReactNode {
  const keys = useRead("GET /apiKeys", {})
  const create = useWrite("POST /apiKeys")
  const { member } = useMe()
  const others = useMemberOptions("id").filter(({ value }) => value !== member.id)
  const newKey = (
    <FormDialog
      trigger={<Button icon={Plus}>New key</Button>}
      title="New API key"
      description="What is done with this key is credited to its owner."
      submitLabel="Create key"
      onSubmit={(form) =>
        create.mutateAsync({ name: form.optional("name"), memberId: form.text("memberId") })
      }
    >
      <TextField label="Name" name="name" placeholder="CI" />
      <SelectField
        label="Owner"
        name="memberId"
        options={[{ value: member.id, label: `${personName(member)} (you)` }, ...others]}
      />
    </FormDialog>
  )
  return (
    <Section title="API keys" actions={newKey}>
      {create.data && (
        <ShownOnce
          what="the key"
          title={`Copy this key for ${personName(create.data.key.owner)} now.`}
          secret={create.data.secret}
        />
      )}
      <Loaded query={keys}>
        {(data) => (
          <Table label="API keys" columns={columns} rows={data.keys} rowKey={(key) => key.id} />
        )}
      </Loaded>
    </Section>
  )
}
