select
    (select count(*) from events) as event,
    (select count(*) from documents) as report,
    (select count(*) from sentences) as sentence,
    (select count(*) from figures) as figure
