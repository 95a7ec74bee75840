import type { MemberChanges, NewMember, OrganizationMember } from "../contract/organization"
import type { HttpClient } from "../http-client"

export class OrganizationMembersClient {
  constructor(private readonly http: HttpClient) {}

  async list(): Promise<OrganizationMember[]> {
    return (await this.http.request("GET /organizationMembers", {})).members
  }

  /** No email is sent. Give the new member a `signInLink`. */
  async add(member: NewMember): Promise<OrganizationMember> {
    return (await this.http.request("POST /organizationMembers", member)).member
  }

  async update(memberId: string, changes: MemberChanges): Promise<OrganizationMember> {
    const input = { ...changes, memberId }
    return (await this.http.request("PATCH /organizationMembers/:memberId", input)).member
  }

  /** Revokes their keys, signs them out and unassigns them. What they decided keeps their name. */
  async remove(memberId: string): Promise<OrganizationMember> {
    return (await this.http.request("DELETE /organizationMembers/:memberId", { memberId })).member
  }

  /** A link that signs a browser in as this member, once, within seven days. */
  async signInLink(memberId: string): Promise<string> {
    const link = await this.http.request("POST /organizationMembers/:memberId/signInLink", {
      memberId,
    })
    return this.http.connection.serviceUrl + link.path
  }
}
