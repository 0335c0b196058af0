-- What several models need.
create or replace temporary macro hectares(value, unit) as if(unit = 'acre', round(value * 0.40468564224, 2), value);

-- People go home again, so the latest count of these says less than the highest.
create or replace temporary macro takes_peak(effect) as effect in ('displaced', 'evacuated', 'isolated');

create or replace temporary macro measure_of(subject, effect, unit) as
    concat_ws(' ', subject, effect, replace(unit, 'acre', 'ha'));

-- Parts that are older than the total may have been revised down since.
create or replace temporary macro is_older(parts, total) as
    coalesce(parts['as_of'] < total['as_of'] or parts['is_repeat'] > total['is_repeat'], false);

create or replace temporary macro consonants(sound) as regexp_replace(sound, '[aeiou]', '', 'g');

create or replace temporary macro is_city(name) as regexp_matches(lower(name), '\b(city|town|kota|ville|ciudad)\b');
