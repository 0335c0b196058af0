-- The counts of one report that its reading found to add up, unless what only SQL knows shows an overlap.
with marked as (
    select
        document_id,
        measure_of(subject, effect, unit) as measure,
        count(*) as addends,
        count(distinct unit) as units
    from figures
    where is_addend
    group by all
),

addends as (
    select
        claims.*,
        claims.is_of_side_event
        -- An area and one inside it.
        or list_contains(list(places.parent_pcode) over report, places.pcode)
        or (places.admin_level = 0 and count(*) filter (places.iso3 is not null) over same_country > 1)
        -- The operation's own country is the whole; for refugees a country is where they came from.
        or (places.admin_level = 0 and claims.place is null and claims.effect <> 'displaced')
        -- One place twice, unless one sentence lists sorts there.
        or (claims.place is not null and count(distinct (claims.sentence_id, named.written)) over same_place > 1)
        -- A count for no place that another sentence has too is that one again. Small ones agree by chance.
        or (
            claims.place is null and claims.value > 10
            and count(distinct claims.sentence_id) filter (not claims.is_increment) over same_number > 1
        )
        -- A village may lie in the district.
        or (named.is_below_areas and count(places.pcode) over report > 0)
        -- A "total" that the others exceed is outdated, and no part.
        or (claims.is_overall and claims.place is null and 2 * claims.value < sum(claims.value) over report) as may_overlap
    from step_claims as claims
    left join places using (place_id)
    left join stored.places as named using (place_id)
    where claims.is_addend and claims.target = ''
    window
        report as (partition by claims.document_id, claims.measure),
        same_country as (partition by claims.document_id, claims.measure, places.iso3),
        same_number as (partition by claims.document_id, claims.measure, claims.value),
        same_place as (partition by claims.document_id, claims.measure, claims.place)
)

select
    document_id,
    measure,
    '' as target,
    round(sum(value), 2) as value,
    min(confidence) as confidence,
    max(as_of) as as_of,
    bool_and(is_repeat) as is_repeat,
    list(figure_id order by figure_id) as figure_ids,
    if(count(place) = count(*), list_sort(list(distinct place)), []) as places,
    if(count(*) > 1, 'sum_of_parts', 'largest_part') as method,
    -- One was rejected, or is too unsure to count.
    count(*) < min(marked.addends) as lacks_addend
from addends
inner join marked using (document_id, measure)
where marked.units = 1
group by document_id, measure
having not bool_or(coalesce(may_overlap, false))
