import type { ReactNode } from "react"
import { statusOf } from "../../api/errors"
import { useRead } from "../../api/hooks"
import { Loaded } from "../../ui/states"
import { MeContext } from "./session"
import { SignInPage } from "./sign-in-page"

interface SessionGateProps {
  linkRefusal: Error | undefined
  children: ReactNode
}

/** Asks for a key in place of any page, so that the address survives signing in. */
export function SessionGate({ linkRefusal, children }: SessionGateProps): ReactNode {
  const me = useRead("GET /me", {})
  if (statusOf(me.error) === 401) {
    return <SignInPage linkRefusal={linkRefusal} wasSignedIn={me.data !== undefined} />
  }
  return <Loaded query={me}>{(data) => <MeContext value={data}>{children}</MeContext>}</Loaded>
}
