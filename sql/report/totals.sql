-- What the page says of the lake as a whole.
select to_json(struct_pack(
    reports := count(appeal_code),
    unread := count(appeal_code) filter (status <> 'parsed' or language = 'und'),
    without_event := count(*) - count(appeal_code),
    figures := (select count(appeal_code) from figures inner join documents using (document_id)),
    updated := (select max(started_at)::date from runs)
))
from documents
