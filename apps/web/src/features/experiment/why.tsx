import type { CriterionResult, ExperimentTrace, ExplainedReason } from "@bitfab/api"
import { describeAction, describeSides, whyMissed } from "@bitfab/api/internal"
import clsx from "clsx"
import {
  Check,
  CircleAlert,
  CircleDashed,
  GitCompare,
  type LucideIcon,
  Shuffle,
  X,
} from "lucide-react"
import type { ReactNode } from "react"
import { formatCount, UNKNOWN } from "../../lib/format"
import type { Tone } from "../../ui/tone"
import { tellingAttempt } from "./labels"
import styles from "./why.module.css"

const MAX_LINES = 2

interface Line {
  key: string
  icon: LucideIcon
  tone: Tone
  text: string
  detail?: string | null
}

const MARKS: Partial<Record<CriterionResult["result"], Pick<Line, "icon" | "tone">>> = {
  regressed: { icon: X, tone: "bad" },
  fixed: { icon: Check, tone: "good" },
  "still-failing": { icon: X, tone: "warn" },
  "no-baseline": { icon: CircleDashed, tone: "neutral" },
}

function criterionLines({ id, name, after, result }: CriterionResult): Line[] {
  const mark = MARKS[result]
  const text = result === "no-baseline" ? `${name}: ${after.verdict}` : name
  return mark ? [{ ...mark, key: id, text, detail: after.reason }] : []
}

/** What happened on this trace, where that says more than the reason's own words. */
function gapDetail({ attempts, criteria }: ExperimentTrace, gap: ExplainedReason): string {
  if (attempts.length === 0) return gap.message
  const attempt = attempts.find(({ notComparedReason }) => notComparedReason === gap.reason)
  const miss = attempt?.fidelityCounts?.firstMiss
  if (miss) return `${miss.name}: ${whyMissed(miss)}`
  const affected = criteria.filter(({ notComparedReason }) => notComparedReason === gap.reason)
  return attempt?.error ?? (affected.map(({ name }) => name).join("; ") || gap.message)
}

function actionLines(trace: ExperimentTrace): Line[] {
  const actions = tellingAttempt(trace)?.fidelityCounts?.actions ?? []
  const text = actions.map((action) => `${action.name}: ${describeAction(action)}`).join("; ")
  return text ? [{ key: "actions", icon: Shuffle, tone: "neutral", text }] : []
}

/** What regressed, what was not compared, and then whatever else is worth a look. */
function linesOf(trace: ExperimentTrace): Line[] {
  const criteria = trace.criteria.flatMap(criterionLines)
  const gaps = trace.notCompared.map((gap): Line => {
    const text = gap.label.charAt(0).toUpperCase() + gap.label.slice(1)
    return { key: gap.reason, icon: CircleAlert, tone: "warn", text, detail: gapDetail(trace, gap) }
  })
  const { confirmation } = trace
  const sides: Line[] = confirmation
    ? [{ key: "sides", icon: GitCompare, tone: "neutral", text: describeSides(confirmation) }]
    : []
  return [
    ...sides,
    ...criteria.filter(({ tone }) => tone === "bad"),
    ...gaps,
    ...criteria.filter(({ tone }) => tone !== "bad"),
    ...actionLines(trace),
  ]
}

export function Why({ trace }: { trace: ExperimentTrace }): ReactNode {
  const lines = linesOf(trace)
  if (lines.length === 0) {
    return (
      <span className="muted">
        {trace.result === "still-passing" ? "Everything passes" : UNKNOWN}
      </span>
    )
  }
  return (
    <div className="stack-sm">
      {lines.slice(0, MAX_LINES).map(({ key, icon: Icon, tone, text, detail }) => (
        <div key={key} className={styles.line}>
          <Icon className="toned" data-tone={tone} />
          <span className="truncate">{text}</span>
          {detail && (
            <span className={clsx("small muted", tone === "bad" ? "clamp" : "truncate")}>
              {detail}
            </span>
          )}
        </div>
      ))}
      {lines.length > MAX_LINES && (
        <span className="small muted">and {formatCount(lines.length - MAX_LINES)} more</span>
      )}
    </div>
  )
}
