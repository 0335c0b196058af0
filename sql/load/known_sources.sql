select appeal_code, source_key, sha256, error is not null as failed
from stored.sources
where url is not null;
