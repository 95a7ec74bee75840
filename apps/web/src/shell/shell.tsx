import { Link, Outlet } from "@tanstack/react-router"
import clsx from "clsx"
import {
  Activity,
  Clapperboard,
  Database,
  FlaskConical,
  ListChecks,
  ListTree,
  LogOut,
  Scale,
  Settings,
  Tags,
} from "lucide-react"
import type { ReactNode } from "react"
import { signOut, useMe } from "../features/session/session"
import { EditMember } from "../features/settings/member-dialog"
import { personName } from "../lib/format"
import { Button } from "../ui/button"
import { showFailure, Toasts } from "../ui/toasts"
import { FailedReads } from "./failed-reads"
import logo from "./logo.svg"
import styles from "./shell.module.css"

const DESTINATIONS = [
  { to: "/traces", label: "Traces", icon: ListTree },
  { to: "/overview", label: "Overview", icon: Activity },
  { to: "/experiments", label: "Experiments", icon: FlaskConical },
  { to: "/review", label: "Review", icon: ListChecks },
  { to: "/scenarios", label: "Scenarios", icon: Clapperboard },
  { to: "/datasets", label: "Datasets", icon: Database },
  { to: "/graders", label: "Graders", icon: Scale },
  { to: "/categories", label: "Categories", icon: Tags },
  { to: "/settings", label: "Settings", icon: Settings },
] as const

export function Shell(): ReactNode {
  const { organization, member } = useMe()
  return (
    <div className={styles.shell}>
      <nav className={clsx("stack", styles.sidebar)} aria-label="Main">
        <a href="#content" className={styles.skip}>
          Skip to content
        </a>
        <div className={clsx("row", styles.brand)}>
          <img src={logo} alt="" width={20} height={20} />
          Bitfab
        </div>
        <ul className="stack-sm">
          {DESTINATIONS.map(({ to, label, icon: Icon }) => (
            <li key={to}>
              <Link to={to} className={styles.item}>
                <Icon />
                {label}
              </Link>
            </li>
          ))}
        </ul>
        <div className={clsx("row", styles.account)}>
          <div className="grow small">
            <div className="truncate">{personName(member)}</div>
            {member.email ? (
              <div className="truncate muted">{organization.name}</div>
            ) : (
              <EditMember
                member={member}
                trigger={
                  <button type="button" className="link">
                    Add your name
                  </button>
                }
              />
            )}
          </div>
          <Button
            variant="quiet"
            icon={LogOut}
            aria-label="Sign out"
            onClick={() =>
              signOut().catch((error) => showFailure(error, "You are still signed in."))
            }
          />
        </div>
      </nav>
      <main id="content" className={styles.main} tabIndex={-1}>
        <FailedReads />
        <Toasts>
          <Outlet />
        </Toasts>
      </main>
    </div>
  )
}
