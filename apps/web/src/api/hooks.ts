import type { RouteInput, RouteName, RouteOutput } from "@bitfab/api"
import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query"
import { useEffect, useRef } from "react"
import { showFailure } from "../ui/toasts"
import { http, queryClient } from "./client"
import { isOutdated } from "./errors"

const POLL_INTERVAL_MS = 1500
const FOLLOW_INTERVAL_MS = 5000

type PagedRoute = {
  [Name in RouteName]: RouteOutput<Name> extends { nextCursor: string | null } ? Name : never
}[RouteName]

interface ReadOptions<Data> {
  enabled?: boolean
  /** Reads again every moment for as long as this holds. */
  pollWhile?: (data: Data) => boolean
  /** Reads again now and then for as long as it is on screen, for what others may start. */
  follow?: boolean
  /** Keeps the last answer on screen while a changed input loads. */
  keepPrevious?: boolean
  /** Its failure is shown where it is used, and does not mean that the page is out of date. */
  showsOwnFailure?: boolean
}

interface QueryBehaviour<Data> {
  enabled: boolean | undefined
  placeholderData: typeof keepPreviousData | undefined
  refetchInterval: (query: { state: { data?: Data } }) => number | false
}

function queryBehaviour<Data>({
  enabled,
  pollWhile,
  follow = false,
  keepPrevious,
}: ReadOptions<Data>): QueryBehaviour<Data> {
  return {
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state }) =>
      state.data !== undefined && pollWhile?.(state.data)
        ? POLL_INTERVAL_MS
        : follow && FOLLOW_INTERVAL_MS,
  }
}

/** Reads a route of the contract. Components that ask for the same thing share one request. */
export function useRead<Name extends RouteName>(
  route: Name,
  input: RouteInput<Name>,
  options: ReadOptions<RouteOutput<Name>> = {},
): UseQueryResult<RouteOutput<Name>> {
  return useQuery({
    queryKey: [route, input],
    meta: { showsOwnFailure: options.showsOwnFailure },
    queryFn: ({ signal }) => http.request(route, input, { signal }),
    ...queryBehaviour(options),
  })
}

/** Reads a paged route. Its data is the list of the pages loaded so far. */
export function usePages<Name extends PagedRoute>(
  route: Name,
  input: RouteInput<Name>,
  { pollWhile, ...options }: ReadOptions<RouteOutput<Name>[]> = {},
): UseInfiniteQueryResult<RouteOutput<Name>[]> {
  return useInfiniteQuery({
    queryKey: [route, input, "pages"],
    queryFn: ({ pageParam: cursor, signal }) =>
      http.request(route, { ...input, cursor }, { signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => (page as { nextCursor: string | null }).nextCursor,
    select: ({ pages }) => pages,
    ...queryBehaviour<{ pages: RouteOutput<Name>[] }>({
      ...options,
      pollWhile: ({ pages }) => pollWhile?.(pages) ?? false,
    }),
  })
}

export function refreshAll(): Promise<void> {
  return queryClient.invalidateQueries()
}

/**
 * Reads everything again when the stage of some background work changes, since what else is on
 * screen may have been read just before. `undefined` is a stage that is not known yet.
 */
export function useRefreshOnChange(stage: string | boolean | undefined): void {
  const last = useRef(stage)
  useEffect(() => {
    if (stage === undefined) return
    if (last.current !== undefined && last.current !== stage) refreshAll()
    last.current = stage
  }, [stage])
}

type Write<Name extends RouteName> = UseMutationResult<RouteOutput<Name>, Error, RouteInput<Name>>

/**
 * Calls a route that changes something, then reads again all that is on screen: which other
 * records a change touches is for the server to know. `mutate` reports its own failure. `mutateAsync`
 * leaves that to its caller, which is usually a `FormDialog`.
 */
export function useWrite<Name extends RouteName>(
  route: Name,
  onDone?: (output: RouteOutput<Name>) => unknown,
): Write<Name> {
  const write = useMutation({
    mutationFn: (input: RouteInput<Name>) => http.request(route, input),
    async onSuccess(output): Promise<void> {
      await onDone?.(output)
      await refreshAll()
    },
    onError: (error) => isOutdated(error) && refreshAll(),
  })
  // By its own promise, because the hook's state follows only the latest of several calls.
  const mutate: Write<Name>["mutate"] = (...call) =>
    void write.mutateAsync(...call).catch(showFailure)
  return { ...write, mutate }
}
