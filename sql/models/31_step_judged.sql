-- The chosen figures with their coverage and flags.
with sources as (
    select appeal_code, measure, target, bool_or(origin = 'cover') as from_cover, bool_or(is_corrected) as is_corrected
    from (select appeal_code, measure, target, unnest(figure_ids) as figure_id from step_chosen)
    inner join (select figure_id, origin, is_corrected from step_usable) using (figure_id)
    group by all
)

select
    chosen.*,
    case when chosen.rule = 'largest_part' or chosen.leaves_places_out then 'partial' else 'whole' end as coverage,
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
left join step_chosen as affected
    on (affected.appeal_code, affected.target, affected.measure) = (chosen.appeal_code, chosen.target, 'people affected count')
