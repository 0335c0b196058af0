-- The chosen figure for an event, subject, effect and unit. Nothing is ever added up.
with candidates as (
    select
        documents.appeal_code,
        documents.report_number,
        figures.*,
        case when figures.unit = 'acre' then 'ha' else figures.unit end as common_unit,
        case when figures.unit = 'acre' then 0.40468564224 else 1 end as factor
    from figures
    inner join documents using (document_id)
    where
        documents.appeal_code is not null
        and figures.status = 'observed'
        and figures.confidence >= 0.5
        -- "No new cases" says nothing of the event's size.
        and not (figures.scope = 'part' and figures.value is not distinct from 0)
),

-- Within a report the largest wins: the others are its parts or its earlier states.
by_report as (
    select distinct on (document_id, subject, effect, common_unit, origin) *
    from candidates
    order by
        document_id, subject, effect, common_unit, origin,
        value * factor desc nulls last, low desc, scope = 'part', confidence desc, figure_id
),

-- A total is out of date once a later report counts more in a mere part.
standing as (
    select *
    from by_report
    qualify scope = 'part' or not coalesce(value * factor < max(value * factor) filter (scope = 'part') over (
        partition by appeal_code, subject, effect, common_unit
        order by report_number
        range between 1 following and unbounded following
    ), false)
),

chosen as (
    select distinct on (appeal_code, subject, effect, common_unit) *
    from standing
    order by
        appeal_code, subject, effect, common_unit,
        value is null,
        scope = 'part',
        -- Among parts, the largest is the best lower bound.
        case when scope = 'part' then value * factor end desc,
        report_number desc,
        origin = 'cover'
)

select
    appeal_code,
    subject,
    effect,
    common_unit as unit,
    round(value * factor, 2) as value,
    round(low * factor, 2) as low,
    round(high * factor, 2) as high,
    confidence,
    [figure_id] as figure_ids,
    case scope when 'total' then 'latest_total' else 'largest_part' end as rule,
    case scope when 'total' then 'whole' else 'partial' end as coverage,
    case origin when 'cover' then ['from_cover'] else []::varchar[] end as flags
from chosen
order by appeal_code, subject, effect, unit
