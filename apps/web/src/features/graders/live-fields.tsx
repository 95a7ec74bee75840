import type { Grader, SaveGraderParams } from "@bitfab/api"
import type { ReactNode } from "react"
import { useDatasetOptions } from "../../api/options"
import type { FormValues } from "../../lib/form-values"
import { Checkbox, SelectField, TextField } from "../../ui/fields"
import { useDraftState } from "../../ui/form-draft"

/** Rounded, since 0.07 × 100 is not 7 in floating point. */
export function toPercent(sampleRate: number): number {
  return Number((sampleRate * 100).toPrecision(12))
}

interface LiveFieldsProps {
  traceFunctionKey: string | undefined
  saved: Grader["live"] | undefined
}

export function LiveFields({ traceFunctionKey, saved }: LiveFieldsProps): ReactNode {
  const [isLive, setIsLive] = useDraftState("live", Boolean(saved))
  const [datasetId, setDatasetId] = useDraftState("datasetId", saved?.datasetId ?? "")
  const datasets = useDatasetOptions(traceFunctionKey)
  // The saved one may be archived, or the list still loading. A save must keep it either way.
  const isUnlisted = saved?.datasetId && !datasets.some(({ value }) => value === saved.datasetId)
  const unlisted = isUnlisted
    ? [{ value: saved.datasetId ?? "", label: "Its present dataset" }]
    : []
  return (
    <>
      <Checkbox
        label="Score production traces as they arrive"
        name="live"
        checked={isLive}
        onChange={(event) => setIsLive(event.target.checked)}
      />
      {isLive && (
        <div className="columns">
          <TextField
            label="Share of traces (%)"
            name="percent"
            type="number"
            min={0.0001}
            max={100}
            step="any"
            defaultValue={toPercent(saved?.sampleRate ?? 1)}
            required
          />
          <SelectField
            label="Add failures to"
            name="datasetId"
            options={[{ value: "", label: "No dataset" }, ...unlisted, ...datasets]}
            value={datasetId}
            onChange={(event) => setDatasetId(event.target.value)}
          />
        </div>
      )}
    </>
  )
}

export function readLive(form: FormValues): SaveGraderParams["live"] {
  if (!form.has("live")) return false
  return {
    sampleRate: (form.number("percent") ?? 100) / 100,
    datasetId: form.optional("datasetId") ?? null,
  }
}
