// Loaded before an app, this sets its date back by the days in DAYS_AGO.
const RealDate = Date
const now = () => RealDate.now() - Number(process.env.DAYS_AGO) * 86_400_000

globalThis.Date = new Proxy(RealDate, {
  construct: (_, args, target) => Reflect.construct(RealDate, args.length ? args : [now()], target),
  get: (_, key) => (key === "now" ? now : RealDate[key]),
})
