import { Link } from "@tanstack/react-router"
import type { ComponentProps, ReactNode } from "react"
import type { UrlState } from "../../lib/url-state"

export const TRACES_ANCHOR = "traces"

interface TraceListLinkProps extends Pick<ComponentProps<"a">, "className" | "children"> {
  list: Pick<UrlState, "class" | "reason">
}

/** Chooses which traces the experiment's page lists, and goes to that list. */
export function TraceListLink({ list, ...link }: TraceListLinkProps): ReactNode {
  return (
    <Link
      to="."
      search={(state) => ({ ...state, class: list.class, reason: list.reason })}
      hash={TRACES_ANCHOR}
      replace
      className="link"
      {...link}
    />
  )
}
