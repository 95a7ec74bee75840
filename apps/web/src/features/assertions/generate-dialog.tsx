import { Sparkles } from "lucide-react"
import type { ReactNode } from "react"
import { useWrite } from "../../api/hooks"
import { useCategoryOptions } from "../../api/options"
import type { FormValues } from "../../lib/form-values"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { OptionGroup, TextArea } from "../../ui/fields"

function Fields(): ReactNode {
  const categories = useCategoryOptions()
  return (
    <>
      <TextArea
        label="Guidance"
        name="guidance"
        hint="Optional: what went wrong, or what to cover."
      />
      <OptionGroup type="checkbox" label="Only about" name="categories" options={categories} />
    </>
  )
}

export function GenerateDialog({ traceId }: { traceId: string }): ReactNode {
  const generate = useWrite("POST /traces/:traceId/assertions/generate")

  async function submit(form: FormValues): Promise<void> {
    const categoryIds = form.has("categories") ? form.all("categories") : undefined
    const guidance = form.optional("guidance")
    const { generation } = await generate.mutateAsync({
      traceId,
      guidance,
      categoryIds,
      regenerate: true,
    })
    // With no judge it fails at once, and nothing is stored for the page to show.
    if (generation.status === "failed") throw new Error(generation.error ?? "Drafting failed.")
  }

  return (
    <FormDialog
      trigger={<Button icon={Sparkles}>Generate</Button>}
      title="Generate assertions"
      description="The judge model reads this trace and drafts assertions for you to review. They replace the ones it drafted before, never those that a person wrote."
      submitLabel="Generate"
      onSubmit={submit}
    >
      <Fields />
    </FormDialog>
  )
}
