"""Reading `/metrics`, as Prometheus would."""

from prometheus_client.parser import text_string_to_metric_families

TOKEN = "for-prometheus"


def samples(client):
    answer = client.with_token(TOKEN).get("/metrics")
    assert answer.status == 200, answer.text
    families = text_string_to_metric_families(answer.text)
    return [sample for family in families for sample in family.samples]


def metric(client, name, **labels):
    """The sum of the samples with these labels, or `None` if there is none."""
    values = [
        sample.value
        for sample in samples(client)
        if sample.name == name and labels.items() <= sample.labels.items()
    ]
    return sum(values) if values else None


def troubles(client):
    found = samples(client)
    return {each.labels["cause"] for each in found if each.name == "rami_trouble" and each.value}
