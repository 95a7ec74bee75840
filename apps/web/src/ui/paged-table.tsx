import type { UseInfiniteQueryResult } from "@tanstack/react-query"
import type { ComponentProps, ReactNode } from "react"
import { LoadMore } from "./load-more"
import { Loaded, Outgoing } from "./states"
import { Table } from "./table"

interface PagedTableProps<Page, Row> extends Omit<ComponentProps<typeof Table<Row>>, "rows"> {
  query: UseInfiniteQueryResult<Page[]>
  rowsOf: (page: Page) => Row[]
}

export function PagedTable<Page, Row>(props: PagedTableProps<Page, Row>): ReactNode {
  const { query, rowsOf, ...table } = props
  return (
    <Loaded query={query}>
      {(pages) => (
        <Outgoing when={query.isPlaceholderData}>
          <div>
            <Table {...table} rows={pages.flatMap(rowsOf)} />
            <LoadMore query={query} />
          </div>
        </Outgoing>
      )}
    </Loaded>
  )
}
