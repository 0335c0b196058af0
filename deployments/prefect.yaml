# For a work pool of type `process`, whose worker has impactlake installed and the IMPACTLAKE_ variables set.
# docs/operations.md has the commands.
name: impactlake
pull: []

deployments:
  - name: pooled
    entrypoint: flows.scheduled.scheduled
    concurrency_limit: 1
    work_pool:
      name: impactlake
    schedules:
      - slug: nightly
        cron: "30 2 * * *"
        timezone: UTC
      - slug: sweep
        cron: "30 4 * * 0"
        timezone: UTC
        parameters:
          sweep: true
