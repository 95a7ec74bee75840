// Queries that are limited to the scope's organization from the start, so that none can forget it.

import {
  type DeleteQueryBuilder,
  type DeleteResult,
  type Expression,
  type SelectQueryBuilder,
  type SqlBool,
  sql,
  type UpdateQueryBuilder,
  type UpdateResult,
} from "kysely"
import type { Database, Tables } from "./database"
import { isOneOf } from "./dialect"

export interface OrganizationScope {
  db: Database
  organizationId: string
}

type OwnedTable = Exclude<keyof Tables, "organizations">

/** Each column must equal its value, or be one of the values in a list. */
export type Match<Table extends OwnedTable> = {
  [Column in keyof Tables[Table]]?: NonNullable<Tables[Table][Column]> | readonly string[]
}

function matching(
  { db, organizationId }: OrganizationScope,
  table: string,
  match: object,
): Expression<SqlBool> {
  const conditions = Object.entries({ organizationId, ...match }).map(([name, value]) => {
    const column = `${table}.${name}`
    return Array.isArray(value) ? isOneOf(db, column, value) : sql`${sql.ref(column)} = ${value}`
  })
  return sql`${sql.join(conditions, sql` and `)}`
}

// Kysely cannot work out a builder's type for a table that is a type parameter, hence the casts.

export function selectOwn<Table extends OwnedTable>(
  scope: OrganizationScope,
  table: Table,
  match: Match<Table> = {},
): SelectQueryBuilder<Tables, Table, object> {
  return scope.db.selectFrom(table as "jobs").where(matching(scope, table, match)) as never
}

export function updateOwn<Table extends OwnedTable>(
  scope: OrganizationScope,
  table: Table,
  match: Match<Table> = {},
): UpdateQueryBuilder<Tables, Table, Table, UpdateResult> {
  return scope.db.updateTable(table as "jobs").where(matching(scope, table, match)) as never
}

export function deleteOwn<Table extends OwnedTable>(
  scope: OrganizationScope,
  table: Table,
  match: Match<Table> = {},
): DeleteQueryBuilder<Tables, Table, DeleteResult> {
  return scope.db.deleteFrom(table as "jobs").where(matching(scope, table, match)) as never
}
