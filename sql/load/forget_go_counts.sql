-- What a new listing replaces, and the field reports of an event that GO no longer links to the operation.
delete from stored.go_counts as counts
where
    counts.appeal_code in (select unnest($codes::varchar[]))
    and (
        list_contains($sources::varchar[], counts.source)
        or counts.source = 'field_report' and not exists (
            from stored.appeals as appeals
            where appeals.appeal_code = counts.appeal_code and appeals.go_event_id = counts.go_event_id
        )
    )
