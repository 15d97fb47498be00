# Prometheus alert rules for Rami. They expect a scrape job named `rami`: see operations.md.
# `critical` means that people cannot play, or soon will not. `warning` can wait for the morning.
groups:
  - name: rami
    rules:
      - alert: RamiDown
        expr: up{job="rami"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No API process answers the scrape, or one that has just started waits for Redis.

      - alert: RamiNotReady
        expr: rami_ready == 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: Moves fail. /readyz names the cause.

      - alert: RamiWorkStandsStill
        expr: rami_trouble{cause=~"workers|queue"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Bots, clocks and webhooks wait: /readyz warns of the {{ $labels.cause }}."

      - alert: RamiRunningOutOfRoom
        expr: rami_store_memory_ratio > 0.95 or rami_trouble{cause="disk"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Redis is nearly out of memory or of disk. Moves fail once it is.

      - alert: RamiTrouble
        expr: rami_trouble{cause!~"store|workers|queue|disk|upgrade"} == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "/readyz has a warning, with the cause {{ $labels.cause }}."

      - alert: RamiUpgradeUnfinished
        expr: rami_trouble{cause="upgrade"} == 1
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: Workers have not finished indexing what an older release stored.

      - alert: RamiInternalErrors
        expr: sum by (route) (increase(rami_requests_total{status="500"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.route }} answered 500, which is a bug. The log has its traceback."

      - alert: RamiTurningRequestsAway
        expr: >
          sum(rate(rami_requests_total{status="503"}[5m]))
          / sum(rate(rami_requests_total[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 5% of requests get 503. Those under the route `other` are overload.

      - alert: RamiSlowMoves
        expr: >
          histogram_quantile(0.99, sum by (le)
          (rate(rami_request_seconds_bucket{method="POST"}[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One POST in a hundred takes over half a second. Add API processes.

      - alert: RamiGamesOverdue
        expr: rami_overdue_games > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} games wait for a worker. Add workers."

      - alert: RamiBotsFailing
        expr: increase(rami_bot_failures_total[30m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A bot raised or overran, and the neutral move was played for it.

      - alert: RamiWebhooksFailing
        expr: >
          increase(rami_webhook_failures_total[2h]) > 0
          unless increase(rami_webhook_deliveries_total[2h]) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Portal {{ $labels.portal }} takes no webhook. See `rami portal failures`."
