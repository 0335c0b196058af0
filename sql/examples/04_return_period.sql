-- How many people does the worst flood of a year affect, once in five years? Read `return_period_years` near 5.
-- Operations are a funding-selected sample, and a year with no count ranks last here, so the numbers err low.
with period as (
    -- Years for which your lake holds all of this country's reports.
    select 2010 as first_year, 2024 as last_year
),

worst_of_year as (
    select year(start_date) as year, max(people_affected) as people_affected
    from event_impacts
    where
        iso3 in ('UGA', 'XAA')  -- XAA is the demo's country
        and hazard in ('flood', 'flash flood')
    group by all
)

select
    year,
    people_affected,
    last_year - first_year + 1 as years_covered,
    -- Weibull's plotting position; the rank counts the years that were at least as bad.
    round((years_covered + 1) / count(*) over (order by people_affected desc), 1) as return_period_years
from worst_of_year
inner join period on year between first_year and last_year
where people_affected is not null
order by people_affected desc, year
