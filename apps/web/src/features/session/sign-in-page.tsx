import clsx from "clsx"
import { type ReactNode, type SubmitEvent, useState } from "react"
import { readValues } from "../../lib/form-values"
import logo from "../../shell/logo.svg"
import { Button } from "../../ui/button"
import { TextField } from "../../ui/fields"
import { ErrorNotice, Notice } from "../../ui/notice"
import { signIn } from "./session"
import styles from "./sign-in-page.module.css"

interface SignInPageProps {
  linkRefusal: Error | undefined
  /** The session ended while a page was open. */
  wasSignedIn: boolean
}

export function SignInPage({ linkRefusal, wasSignedIn }: SignInPageProps): ReactNode {
  // Not a mutation, whose refusal would ask who is signed in and so clear this form.
  const [refusal, setRefusal] = useState(wasSignedIn ? undefined : linkRefusal)

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault()
    const apiKey = readValues(new FormData(event.currentTarget)).text("apiKey")
    signIn({ apiKey }).catch(setRefusal)
  }

  return (
    <main className={clsx("stack-lg", styles.page)}>
      <title>Sign in · Bitfab</title>
      <div className="stack">
        <img src={logo} alt="" width={32} height={32} />
        <h1>Sign in to Bitfab</h1>
      </div>
      {wasSignedIn && (
        <Notice tone="warn" role="status" title="You have been signed out.">
          A change that you were making has not been saved.
        </Notice>
      )}
      <form className="stack" onSubmit={submit}>
        <TextField
          label="API key"
          name="apiKey"
          type="password"
          autoComplete="current-password"
          required
          autoFocus
        />
        <ErrorNotice error={refusal} />
        <Button type="submit" variant="primary">
          Sign in
        </Button>
      </form>
      <p className="muted">
        No key at hand? Ask a colleague for a sign-in link, which they make in Settings. If you run
        the server, open the link that <code>bitfab serve</code> printed, or make a key with{" "}
        <code className="figures">bitfab keys create</code>.
      </p>
    </main>
  )
}
