import { createLink } from "@tanstack/react-router"
import clsx from "clsx"
import type { ComponentProps, CSSProperties, ReactNode } from "react"
import { Card } from "./page"
import styles from "./table.module.css"

const MIN_FLEXIBLE_WIDTH = 130
/** On a narrow screen, a column this wide gets a line to itself. */
const WIDE = 200

export interface Column<Row> {
  header: string
  /** Replaces the header's text, which is still read aloud. `null` shows nothing. */
  headerCell?: ReactNode
  /** In pixels. Columns without one share what is left. */
  width?: number
  align?: "end"
  cell: (row: Row) => ReactNode
}

interface TableProps<Row> {
  label: string
  /** A `false` is left out, for a column that does not apply. */
  columns: (Column<Row> | false)[]
  rows: readonly Row[]
  rowKey: (row: Row) => string
  /** Shown in place of a table without rows. */
  empty?: ReactNode
}

export function Table<Row>({ label, rows, rowKey, empty, ...props }: TableProps<Row>): ReactNode {
  if (rows.length === 0) return <Card>{empty}</Card>
  const columns = props.columns.filter((column) => column !== false)
  const minWidth = columns.reduce((sum, { width }) => sum + (width ?? MIN_FLEXIBLE_WIDTH), 0)
  return (
    <Card>
      <div className={styles.scroller}>
        <table
          className={styles.table}
          style={{ "--min-width": `${minWidth}px` } as CSSProperties}
          aria-label={label}
        >
          <thead>
            <tr>
              {columns.map(({ header, headerCell, width, align }) => (
                <th
                  key={header}
                  scope="col"
                  style={{ width }}
                  data-align={align}
                  data-control={!!headerCell}
                >
                  <span className={clsx(headerCell !== undefined && "visually-hidden")}>
                    {header}
                  </span>
                  {headerCell}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={rowKey(row)}>
                {columns.map(({ header, headerCell, width, align, cell }) => (
                  <td
                    key={header}
                    data-align={align}
                    data-label={headerCell === undefined ? header : undefined}
                    data-wide={(width ?? WIDE) >= WIDE}
                  >
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  )
}

/** A link that covers its whole table row. */
export const RowLink = createLink((props: ComponentProps<"a">) => (
  <a {...props} className={clsx("truncate", styles.rowLink)} />
))
