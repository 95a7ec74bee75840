import { errorMessage, HttpClient } from "@bitfab/api"
import { isHeader } from "../edge/export/format"
import { readPieces } from "../edge/import/files/read-pieces"
import { ServerFailure } from "./import-batch"
import { importDocuments } from "./import-documents"
import { importExportFile } from "./import-export-file"
import { ImportReport } from "./import-report"

interface ImportFlags {
  function?: string
}

async function isBitfabExport(path: string): Promise<boolean> {
  for await (const piece of readPieces(path)) return "text" in piece && isHeader(piece.text)
  return false
}

async function importFile(
  http: HttpClient,
  report: ImportReport,
  flags: ImportFlags,
): Promise<void> {
  if (!(await isBitfabExport(report.path))) return importDocuments(http, report, flags.function)
  if (flags.function === undefined) return importExportFile(http, report)
  throw new Error("A Bitfab export keeps its own trace function keys. Leave out --function.")
}

export async function importFiles(paths: string[], flags: ImportFlags): Promise<void> {
  const http = new HttpClient()
  const reports = paths.map((path) => new ImportReport(path))
  let failure: ServerFailure | undefined
  for (const report of reports) {
    if (failure) report.say("Nothing was imported.")
    else {
      await importFile(http, report, flags).catch((error: unknown) => {
        if (error instanceof ServerFailure) failure = error
        else report.problem(`${errorMessage(error).replace(/\.?$/, ".")} Nothing was imported.`)
      })
    }
  }
  const traceIds = new Set(reports.flatMap((report) => [...report.traceIds]))
  console.log(JSON.stringify({ traceIds: [...traceIds] }))
  if (failure)
    throw new Error(`${failure.message}\nOnce that is put right, import again to finish.`)
  if (reports.some(({ problems }) => problems > 0)) process.exitCode = 1
}
