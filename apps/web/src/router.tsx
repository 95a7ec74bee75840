import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  type RouteComponent,
  redirect,
} from "@tanstack/react-router"
import { parseSearch, stringifySearch, type UrlState } from "./lib/url-state"
import { Shell } from "./shell/shell"
import { Empty, Failure, Loading } from "./ui/states"

const root = createRootRoute({ component: Shell, validateSearch: (search: UrlState) => search })
const getParentRoute = (): typeof root => root

/** A page whose code is loaded when it is first wanted. */
function page<Path extends string, Name extends string>(
  path: Path,
  name: Name,
  load: () => Promise<Record<Name, RouteComponent>>,
) {
  const component: RouteComponent = lazyRouteComponent(load, name)
  return createRoute({ getParentRoute, path, component })
}

const home = createRoute({
  getParentRoute,
  path: "/",
  beforeLoad(): void {
    throw redirect({ to: "/traces" })
  },
})

// The server answers with the app only under the first segments that it lists in `app/web-app.ts`.
const pages = [
  home,
  page("/overview", "OverviewPage", () => import("./features/overview/overview-page")),
  page("/traces", "TracesPage", () => import("./features/traces/traces-page")),
  page("/traces/$traceId", "TracePage", () => import("./features/traces/trace-page")),
  page(
    "/conversation",
    "ConversationPage",
    () => import("./features/conversation/conversation-page"),
  ),
  page(
    "/experiments",
    "ExperimentsPage",
    () => import("./features/experiment-list/experiments-page"),
  ),
  page(
    "/experiments/groups/$groupId",
    "GroupPage",
    () => import("./features/experiment-list/group-page"),
  ),
  page(
    "/experiments/$experimentId",
    "ExperimentPage",
    () => import("./features/experiment/experiment-page"),
  ),
  page(
    "/experiments/$experimentId/traces/$traceId",
    "ReplayDiffPage",
    () => import("./features/replay-diff/replay-diff-page"),
  ),
  page("/review", "ReviewPage", () => import("./features/review/review-page")),
  page("/scenarios", "ScenariosPage", () => import("./features/scenarios/scenarios-page")),
  page(
    "/scenarios/$scenarioId",
    "ScenarioPage",
    () => import("./features/scenarios/scenario-page"),
  ),
  page("/datasets", "DatasetsPage", () => import("./features/datasets/datasets-page")),
  page("/datasets/$datasetId", "DatasetPage", () => import("./features/datasets/dataset-page")),
  page("/graders", "GradersPage", () => import("./features/graders/graders-page")),
  page("/graders/$graderId", "GraderPage", () => import("./features/graders/grader-page")),
  page("/categories", "CategoriesPage", () => import("./features/categories/categories-page")),
  page("/settings", "SettingsPage", () => import("./features/settings/settings-page")),
] as const

export function createAppRouter() {
  return createRouter({
    routeTree: root.addChildren(pages),
    parseSearch,
    stringifySearch,
    defaultPreload: "intent",
    scrollRestoration: true,
    scrollToTopSelectors: ["#content"],
    // Nothing that was opened or typed on one record's page carries over to another's.
    defaultRemountDeps: ({ params }) => params,
    defaultPendingComponent: Loading,
    defaultErrorComponent: ({ error }) => <Failure error={error} retry={() => location.reload()} />,
    defaultNotFoundComponent: () => <Empty title="There is no such page" />,
  })
}

declare module "@tanstack/react-router" {
  interface Register {
    router: ReturnType<typeof createAppRouter>
  }
}
