-- The chosen figures with their coverage and flags.
with hit as (
    select appeal_code, pcode as place, parent_pcode, iso3, 'areas' as family from event_areas where pcode is not null
    union
    select documents.appeal_code, summands.target, summands.parent_pcode, summands.iso3, summands.family
    from step_summands as summands
    inner join documents using (document_id)
    where summands.value > 0
),

-- A figure for some places covers those, what lies in them, and the province and country that they lie in.
counted as (
    select chosen.appeal_code, chosen.measure, chosen.target, list_distinct(
        chosen.places || list(hit.parent_pcode) || list(hit.iso3)
    ) as covered
    from step_chosen as chosen
    left join hit on hit.appeal_code = chosen.appeal_code and list_contains(chosen.places, hit.place)
    where chosen.places <> []
    group by chosen.appeal_code, chosen.measure, chosen.target, chosen.places
),

incomplete as (
    select distinct chosen.appeal_code, chosen.measure, chosen.target
    from step_chosen as chosen
    inner join counted using (appeal_code, measure, target)
    inner join hit using (appeal_code)
    where
        (chosen.target = '' or chosen.target in (hit.parent_pcode, hit.iso3))
        and hit.family in ('areas', chosen.family)
        and not list_contains(counted.covered, hit.place)
        and not list_has_any(chosen.places, [hit.parent_pcode, hit.iso3])
),

sources as (
    select appeal_code, measure, target, bool_or(origin = 'cover') as from_cover, bool_or(is_corrected) as is_corrected
    from (select appeal_code, measure, target, unnest(figure_ids) as figure_id from step_chosen)
    inner join (select figure_id, origin, is_corrected from step_usable) using (figure_id)
    group by all
)

select
    chosen.*,
    case when chosen.rule = 'largest_part' or incomplete.target is not null then 'partial' else 'whole' end as coverage,
    list_filter([
        case when sources.from_cover then 'from_cover' end,
        case when sources.is_corrected then 'corrected' end,
        case when chosen.exceeds_stated_total then 'exceeds_stated_total' end,
        case when chosen.has_part_above_total then 'part_above_total' end,
        case when chosen.has_hundredfold_jump then 'hundredfold_jump' end,
        case when chosen.measure = 'people dead count' and chosen.value > affected.value then 'more_dead_than_affected' end
    ], lambda flag: flag is not null) as flags
from step_chosen as chosen
inner join sources using (appeal_code, measure, target)
left join incomplete using (appeal_code, measure, target)
left join step_chosen as affected
    on (affected.appeal_code, affected.target, affected.measure) = (chosen.appeal_code, chosen.target, 'people affected count')
