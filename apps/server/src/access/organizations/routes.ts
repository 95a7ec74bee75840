import type { organizationContract } from "@bitfab/api/contract"
import { version } from "../../../package.json"
import type { Handlers } from "../../base/http/handlers"
import { inviteMember } from "../sessions/sign-in-links"
import { createApiKey, listApiKeys, revokeApiKey } from "./api-keys"
import { addMember, editMember, getMember, listMembers, removeMember } from "./members"

export const organizationRoutes: Handlers<typeof organizationContract> = {
  "GET /me": async (caller) => ({
    organization: await caller.db
      .selectFrom("organizations")
      .select(["id", "name"])
      .where("id", "=", caller.organizationId)
      .executeTakeFirstOrThrow(),
    member: await getMember(caller, caller.memberId),
    server: { version, judgeModels: caller.judge.models },
  }),
  "GET /organizationMembers": async (caller) => ({ members: await listMembers(caller) }),
  "POST /organizationMembers": async (caller, input) => ({
    member: await addMember(caller, input),
  }),
  "PATCH /organizationMembers/:memberId": async (caller, { memberId, ...changes }) => ({
    member: await editMember(caller, memberId, changes),
  }),
  "DELETE /organizationMembers/:memberId": async (caller, { memberId }) => ({
    member: await removeMember(caller, memberId),
  }),
  "POST /organizationMembers/:memberId/signInLink": (caller, { memberId }) =>
    inviteMember(caller, memberId),
  "GET /apiKeys": async (caller) => ({ keys: await listApiKeys(caller) }),
  "POST /apiKeys": (caller, { name, memberId = caller.memberId }) =>
    createApiKey({ ...caller, memberId }, { name }),
  "DELETE /apiKeys/:keyId": async (caller, { keyId }) => ({
    key: await revokeApiKey(caller, keyId),
  }),
}
