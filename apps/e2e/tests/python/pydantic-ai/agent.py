"""A Pydantic AI agent that exports its spans as the OTEL_EXPORTER_OTLP_* variables say."""

import json
import os

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from pydantic_ai import Agent, InstrumentationSettings
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

tracing = TracerProvider()
# Each span goes in a request of its own, so children arrive before their parents.
tracing.add_span_processor(SimpleSpanProcessor(OTLPSpanExporter()))
Agent.instrument_all(InstrumentationSettings(tracer_provider=tracing))

provider = OpenAIProvider(base_url=os.environ["MODEL_URL"], api_key="dummy")
agent = Agent(OpenAIChatModel("gpt-4o", provider=provider), name="weather")


@agent.tool_plain(name="getWeather")
def get_weather(city: str) -> dict:
    return {"city": city, "celsius": 21}


print(json.dumps(agent.run_sync("Zürich").output))
tracing.shutdown()
