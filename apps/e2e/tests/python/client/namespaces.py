"""Calls every REST method of the client, and prints what each answered."""

import inspect
import json
import sys
import time
from typing import get_type_hints

from declared_types import departures
from shop import answer, client, seed

trace_id, assertion_id, grader_id, external_id = sys.argv[1:]
answers, unexpected = {}, set()


def call(name, /, *args, **kwargs):
    namespace, method_name = name.split(".")
    method = getattr(getattr(client, namespace), method_name)
    answers[name] = method(*args, **kwargs)
    unexpected.update(departures(answers[name], get_type_hints(method)["return"], name))
    return answers[name]


call("organization_members.list")
call("traces.search", trace_function_key="shop", caller_metadata={"tier": "gold"})
span_id = call("spans.list", trace_id, span_name="refund", fields=["input", "output"])["spans"][0]["id"]
answers["get_span"] = client.get_span(span_id)
answers["get_trace_span"] = client.get_trace_span(trace_id, name="decide")
client.get_trace(trace_id).set_metadata({"reviewed": "yes"})

category = call("categories.save", "Refunds", description="Money that goes back")
call("categories.get", category["id"])
call("categories.list")
draft = {"assertion": "Names the receipt", "category_id": category["id"]}
[saved] = call("traces.save_assertions", trace_id, [draft], skip_guided_rewrite=True)
call("traces.save_assertions_all", [{"traceId": trace_id, "assertions": [{"assertion": "Is polite"}]}])
call("traces.generate_assertions", trace_id)
call("traces.get_assertions", trace_id)
call("traces.archive_assertions", trace_id, [saved["id"]])
call("traces.generate_scenario", trace_id)
call("traces.save_scenario", trace_id, name="A refund in time", category_ids=[category["id"]])
call("traces.get_scenario", trace_id)
call("categories.delete", category["id"])

target = {"trace_id": trace_id, "assertion_id": assertion_id}
entry = {"traceId": trace_id, "assertionId": assertion_id, "annotation": "Read it"}
call("verdicts.generate_evidence", trace_id, assertion_id)
call("verdicts.skip", **target)
call("verdicts.abstain", **target)
call("verdicts.archive", **target)
call("verdicts.save", "fail", "Too little", **target)
call("verdicts.save_all", [{**entry, "verdict": "fail"}])
call("verdicts.save_human", "fail", "Too little", **target)
call("verdicts.save_human_all", [{**entry, "verdict": "pass"}])
call("verdicts.get", trace_id)
call("verdicts.get_all", [trace_id])

dataset_id = call("datasets.save", "shop", "Refunds")["dataset"]["id"]
call("datasets.update", dataset_id, golden=True)
seeded_id = seed(2)
answers["reseed_trace"] = client.reseed_trace("shop", answer, trace_id=seeded_id)
call("datasets.add_traces", dataset_id, [trace_id, seeded_id])
call("datasets.remove_traces", dataset_id, [seeded_id])
call("datasets.add_graders", dataset_id, [grader_id, external_id])
call("datasets.remove_graders", dataset_id, [external_id])
call("datasets.get_grader_rerun", dataset_id, call("datasets.rerun_graders", dataset_id)["run"]["id"])
call("datasets.list_traces", dataset_id)
call("datasets.get", dataset_id)
call("datasets.list", "shop")

call("graders.save_verdict", external_id, trace_id, "pass")
call("graders.save_verdict_all", [{"graderId": external_id, "traceId": trace_id, "verdict": "fail"}])
call("graders.get_verdicts", [trace_id])

replayed = client.replay(answer, dataset_id=dataset_id, code_change="skip", metadata={"by": "nightly"})
experiment_id = replayed["experiment_id"]
while call("experiments.get_rollup", experiment_id)["totals"]["judging"]:
    time.sleep(0.1)
call("experiments.get_rollup_all", [experiment_id])
call("experiments.get", experiment_id)
call("experiments.list", metadata={"by": "nightly"}, status="completed")

# The "label" methods are deprecated names for others, and the "async" ones send the same requests.
methods = {
    f"{namespace}.{name}"
    for namespace, value in vars(client).items()
    if type(value).__name__.endswith("Client") and namespace != "http_client"
    for name, _ in inspect.getmembers(value, inspect.ismethod)
    if not name.startswith("_") and "label" not in name and "async" not in name
}
not_called = sorted(methods - answers.keys())
print(json.dumps({"answers": answers, "unexpected": sorted(unexpected), "notCalled": not_called}))
