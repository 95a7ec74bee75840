import { type ReactNode, useState } from "react"
import { applyTheme, savedTheme, type Theme } from "../../shell/theme"
import { Choices } from "../../ui/choices"
import { Facts } from "../../ui/facts"
import { Card, Page, Section } from "../../ui/page"
import { useMe } from "../session/session"
import { ApiKeys } from "./api-keys"
import { JudgeAgreementSection } from "./judge-agreement"
import { Members } from "./members"

const THEMES = [
  { value: "system", label: "System" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
] as const

export function SettingsPage(): ReactNode {
  const { organization, server } = useMe()
  const [theme, setTheme] = useState(savedTheme)

  function chooseTheme(chosen: Theme): void {
    applyTheme(chosen)
    setTheme(chosen)
  }

  const facts = {
    Organization: organization.name,
    Version: server.version,
    "Judge models":
      server.judgeModels.join(", ") ||
      "None configured. Checks are still decided; other assertions and graders wait for a verdict.",
  }
  return (
    <Page title="Settings">
      <ApiKeys />
      <Members />
      <Section title="Theme">
        <Choices label="Theme" choices={THEMES} value={theme} onChange={chooseTheme} />
      </Section>
      <Section title="Server">
        <Card padded>
          <Facts layout="list" facts={facts} />
        </Card>
      </Section>
      <JudgeAgreementSection />
    </Page>
  )
}
