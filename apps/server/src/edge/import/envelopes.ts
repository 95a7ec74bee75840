/** Keys whose array holds documents that each stand alone, as in a page of an API. */
export const LIST_KEYS = ["data", "traces", "runs"]
/** Keys under which Tempo and Jaeger put an OTLP request. */
export const WRAPPER_KEYS = ["trace", "result"]
