import type { Category } from "@bitfab/api"
import { Plus, Tags } from "lucide-react"
import type { ReactElement, ReactNode } from "react"
import { useRead, useWrite } from "../../api/hooks"
import { formatCount, plural } from "../../lib/format"
import { Button } from "../../ui/button"
import { FormDialog } from "../../ui/dialog"
import { TextArea, TextField } from "../../ui/fields"
import { Page } from "../../ui/page"
import { Empty, Loaded } from "../../ui/states"
import { type Column, RowLink, Table } from "../../ui/table"

function whatAnEditResets({ approvedCount }: Category): string {
  if (approvedCount === 0) return "It has no approved assertion, so an edit resets nothing."
  return `A new title keeps every decision. A new description sends ${plural(approvedCount, "approved assertion")} back for approval.`
}

function CategoryDialog({
  trigger,
  saved,
}: {
  trigger: ReactElement
  saved?: Category
}): ReactNode {
  const save = useWrite("POST /categories")
  return (
    <FormDialog
      trigger={trigger}
      title={saved ? "Edit category" : "New category"}
      description={saved && whatAnEditResets(saved)}
      submitLabel="Save category"
      version={saved?.version}
      onSubmit={(form, expectedVersion) =>
        save.mutateAsync({
          id: saved?.id,
          expectedVersion,
          title: form.text("title"),
          description: form.wasTyped("description") ? form.text("description") : undefined,
        })
      }
    >
      <TextField label="Title" name="title" defaultValue={saved?.title} required />
      <TextArea label="Description" name="description" defaultValue={saved?.description} />
    </FormDialog>
  )
}

function Actions({ category }: { category: Category }): ReactNode {
  const remove = useWrite("DELETE /categories/:categoryId")
  return (
    <>
      <CategoryDialog trigger={<Button variant="quiet">Edit</Button>} saved={category} />
      <FormDialog
        trigger={<Button variant="quiet">Delete</Button>}
        title={`Delete ${category.title}?`}
        description={`${plural(category.assertionCount, "assertion")} and any scenarios in it become unfiled, and keep their decisions. This cannot be undone.`}
        submitLabel="Delete category"
        isDestructive
        version={category.version}
        onSubmit={(_form, expectedVersion) =>
          remove.mutateAsync({ categoryId: category.id, expectedVersion })
        }
      />
    </>
  )
}

const columns: Column<Category>[] = [
  {
    header: "Category",
    width: 240,
    cell: ({ id, title }) => (
      <RowLink to="/review" search={{ category: id, state: "approved" }}>
        {title}
      </RowLink>
    ),
  },
  { header: "Description", cell: (row) => <div className="truncate muted">{row.description}</div> },
  { header: "Assertions", width: 90, align: "end", cell: (row) => formatCount(row.assertionCount) },
  {
    header: "Actions",
    headerCell: null,
    width: 120,
    align: "end",
    cell: (row) => <Actions category={row} />,
  },
]

export function CategoriesPage(): ReactNode {
  const query = useRead("GET /categories", {})
  return (
    <Page
      title="Categories"
      actions={<CategoryDialog trigger={<Button icon={Plus}>New category</Button>} />}
    >
      <Loaded query={query}>
        {({ categories }) => (
          <Table
            label="Categories"
            columns={columns}
            rows={categories}
            rowKey={({ id }) => id}
            empty={
              <Empty icon={Tags} title="No categories yet">
                File assertions under categories, and each experiment reports a pass rate for each.
              </Empty>
            }
          />
        )}
      </Loaded>
    </Page>
  )
}
