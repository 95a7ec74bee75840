import { z } from "zod"
import { expectedVersion, id, person, timestamp, version } from "./common"
import type { Contract } from "./route"

export const newMember = z.object({
  email: z.email().max(320).toLowerCase(),
  fullName: z.string().trim().min(1).max(200).optional(),
})

export const memberChanges = newMember.partial().extend({ expectedVersion })

const member = person.extend({
  /** The member that the organization was created with, who cannot be removed. */
  isOwner: z.boolean(),
  version,
})

const apiKey = z.object({
  id,
  name: z.string().nullable(),
  /** The first characters of the key: enough to recognise it, not to use it. */
  prefix: z.string(),
  owner: person,
  createdAt: timestamp,
  revokedAt: timestamp.nullable(),
})

export const organizationContract = {
  "GET /me": {
    summary: "Read the caller's organization, and what this server has configured",
    input: z.object({}),
    output: z.object({
      organization: z.object({ id, name: z.string() }),
      member,
      server: z.object({ version: z.string(), judgeModels: z.array(z.string()) }),
    }),
  },
  "GET /organizationMembers": {
    summary: "List the organization's members by name",
    input: z.object({}),
    output: z.object({ members: z.array(member) }),
  },
  "POST /organizationMembers": {
    summary: "Add a member, or bring back a removed one by their address",
    input: newMember,
    output: z.object({ member }),
  },
  "PATCH /organizationMembers/:memberId": {
    summary: "Change a member's name or address",
    input: memberChanges.extend({ memberId: id }),
    output: z.object({ member }),
  },
  "DELETE /organizationMembers/:memberId": {
    summary:
      "Remove a member: revoke their keys, sign them out and unassign them. What they decided keeps their name",
    input: z.object({ memberId: id }),
    output: z.object({ member }),
  },
  "POST /organizationMembers/:memberId/signInLink": {
    summary: "Make a link that signs a browser in as a member, once, in place of their unused ones",
    input: z.object({ memberId: id }),
    /** `path` follows the address at which people reach the server. */
    output: z.object({ path: z.string(), expiresAt: timestamp }),
  },
  "GET /apiKeys": {
    summary: "List API keys, without their secrets",
    input: z.object({}),
    output: z.object({ keys: z.array(apiKey) }),
  },
  "POST /apiKeys": {
    summary:
      "Create an API key for a member, by default the caller; its secret is returned only here",
    input: z.object({
      name: z.string().trim().min(1).max(120).optional(),
      memberId: id.optional(),
    }),
    output: z.object({ key: apiKey, secret: z.string() }),
  },
  "DELETE /apiKeys/:keyId": {
    summary: "Revoke an API key, and end the sign-in links and browser sessions that came from it",
    input: z.object({ keyId: id }),
    output: z.object({ key: apiKey }),
  },
} satisfies Contract

export type OrganizationMember = z.output<typeof member>
export type NewMember = z.output<typeof newMember>
export type MemberChanges = z.output<typeof memberChanges>
export type ApiKey = z.output<typeof apiKey>
