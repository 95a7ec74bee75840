import { createSdkMcpServer, query, tool } from "@anthropic-ai/claude-agent-sdk"
import {
  chatLoop,
  collect,
  describeReplayScenario,
  postChat,
  startTestServer,
} from "@bitfab/test-support"
import { afterAll } from "vitest"
import { z } from "zod"
import { standInOptions } from "../test/stand-in"
import { BitfabClaudeAgentHandler, createTracer } from "./index"

const server = await startTestServer()
const tracer = createTracer(server.config)
afterAll(() => server.close())

const toolName = (name) => `mcp__weather__${name}`

await describeReplayScenario({
  tracer,
  toolName,
  reusesWholeRuns: true,
  run(agent, order) {
    const shape = { order: z.string().describe(agent.orderDescription) }
    const tools = agent.tools.map(({ name, description, run }) =>
      tool(name, description, shape, async (input) => ({
        content: [{ type: "text", text: await run(input) }],
      })),
    )
    async function script(cli) {
      const complete = (body) => postChat(agent, body)
      const callTool = (name, input) => cli.useTool(toolName(name), input)
      cli.finish(await chatLoop(agent, order, complete, callTool))
    }
    const options = {
      ...standInOptions(script),
      model: agent.model,
      systemPrompt: agent.instructions,
      settingSources: [],
      mcpServers: { weather: createSdkMcpServer({ name: "weather", tools }) },
    }
    const bitfab = new BitfabClaudeAgentHandler(tracer, agent.key, agent.options)
    return bitfab.wrapQuery(query)({ prompt: order, options })
  },
  finish: collect,
})
