"""A shop's agent, traced by the official client. CHANGE picks a later version of its code."""

import os
from datetime import date
from decimal import Decimal

from bitfab import Bitfab, get_current_span, get_current_trace

# The client reads no variable for the address, and its default is the hosted service.
client = Bitfab(service_url=os.environ["BITFAB_SERVICE_URL"])
CHANGE = os.environ.get("CHANGE")
refunds = []


@client.span("shop", name="look_up", type="function", mock_on_replay=True)
def look_up(order):
    if order == 0:
        raise LookupError("No such order")
    return {"total": Decimal("19.90"), "bought": date(2026, 3, order)}


@client.span("shop", name="refund", type="function", mock_on_replay=True)
def refund(order, *, amount):
    refunds.append(order)
    return {"id": f"re_{order}", "amount": str(amount)}


@client.span("shop", name="decide", type="llm")
def decide(found, today):
    get_current_span().add_context({"model": "gpt-4o", "inputTokens": 1000, "outputTokens": 100})
    return (today - found["bought"]).days <= (5 if CHANGE == "stricter" else 30)


@client.span("shop", name="apologize", type="function")
def apologize(order):
    refund(order, amount=Decimal(1))


@client.span("shop", name="answer", type="agent")
def answer(order, *, today):
    trace = get_current_trace()
    trace.set_session_id("chat-1")
    trace.set_metadata({"tier": "gold"})
    found = look_up(order)
    if not decide(found, today):
        return "Too late"
    receipt = refund(order, amount=Decimal(5) if CHANGE == "other amount" else found["total"])
    if CHANGE in ("new call", "new call, caught"):
        try:
            apologize(order)
        except RuntimeError:
            if CHANGE == "new call":
                raise
    return f"Refunded {found['total'] * 100:.0f} cents as {receipt['id']}"


def seed(order):
    return client.seed_trace("shop", answer, args=[order], kwargs={"today": date(2026, 3, 10)})
