import { Link } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { CodeBlock } from "../../ui/code-block"
import { Notice } from "../../ui/notice"
import { Card } from "../../ui/page"

const SNIPPET = `import { Bitfab } from "bitfab" // or "@bitfab/sdk", if installed from tarballs

const bitfab = new Bitfab()
const answer = bitfab.withSpan("hello", async (name) => \`Hello, \${name}\`)

await answer("world")`

export function FirstTrace(): ReactNode {
  const command = `export BITFAB_SERVICE_URL=${location.origin}
export BITFAB_API_KEY=your-key
node first-trace.mjs`
  return (
    <Card padded>
      <h2>Send your first trace</h2>
      <p>
        With Bitfab installed as its README describes, save this as <code>first-trace.mjs</code>:
      </p>
      <CodeBlock what="the program" code={SNIPPET} />
      <p>
        Run it with the key that <code>bitfab serve</code> printed, or one from{" "}
        <Link className="link" to="/settings">
          Settings
        </Link>
        :
      </p>
      <CodeBlock what="the commands" code={command} />
      <Notice tone="accent" role="status">
        Waiting for a trace. It appears here as soon as it arrives.
      </Notice>
    </Card>
  )
}
