create temporary table filters as
select $countries::varchar[] as countries, $hazards::varchar[] as hazards, $since::date as since
