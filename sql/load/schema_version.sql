create table if not exists migrations (version integer primary key, name varchar not null);

select coalesce(max(version), 0) as version from migrations;
