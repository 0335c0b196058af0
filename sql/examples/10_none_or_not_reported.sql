-- Did nobody die, or do the reports just not say?
with reports as (
    select appeal_code, count(*) as reports, count(*) filter (status = 'parsed' and language <> 'und') as reports_read
    from documents
    group by appeal_code
)

select
    appeal_code,
    dead.value,
    case
        when dead.value > 0 then 'counted'
        when dead.value = 0 and dead.coverage = 'whole' then 'reported as none'
        when dead.value = 0 then 'none in some places'
        when dead.rule is not null then 'some, with no number'
        when reports_read = 0 then 'no report could be read'
        else 'no count found'
    end as answer,
    reports,
    reports_read
from events
inner join reports using (appeal_code)
left join (from impacts where subject = 'people' and effect = 'dead') as dead using (appeal_code)
order by appeal_code
