-- Times are milliseconds, and days are whole days, since 1970 in UTC.

create table porchlight.homes (
    id bytea primary key,
    version bigint not null,
    due bigint,
    signals_from bigint not null
);
create index on porchlight.homes (due);

create table porchlight.records (
    home bytea,
    log smallint, -- 0 care, 1 signals, 2 audit
    day bigint,
    version bigint,
    sealed bytea not null,
    primary key (home, log, day, version)
);

create table porchlight.outbox (
    home bytea,
    id bigint,
    due bigint not null,
    sealed bytea not null,
    primary key (home, id)
);
create index on porchlight.outbox (due);

create table porchlight.dedupe_keys (
    home bytea,
    key bytea,
    day bigint not null,
    primary key (home, key)
);

create table porchlight.claims (
    claim text collate "C" primary key,
    home bytea not null
);
create index on porchlight.claims (home);

create table porchlight.entries (
    name text collate "C" primary key,
    owner text,
    expires bigint,
    sealed bytea not null
);
create index on porchlight.entries (owner);
create index on porchlight.entries (expires);

-- One round trip for a whole commit. The lock on the home's row orders rival nodes.
create function porchlight.commit(
    the_home bytea, new_version bigint, new_due bigint, new_signals_from bigint, today bigint,
    logs smallint[], days bigint[], sealed_records bytea[],
    row_ids bigint[], row_dues bigint[], sealed_rows bytea[], settled bigint[],
    keys bytea[], claimed text[], released text[]
) returns text language plpgsql as $$
begin
    if new_version > 1 then
        perform from porchlight.homes where id = the_home and version = new_version - 1 for update;
    else
        perform where not exists (select from porchlight.homes where id = the_home);
    end if;
    if not found then
        return 'conflict';
    end if;
    if exists (select from porchlight.dedupe_keys where home = the_home and key = any (keys)) then
        return 'duplicate';
    end if;
    if cardinality(claimed) > 0 then
        begin
            delete from porchlight.claims where home = the_home and claim = any (claimed);
            insert into porchlight.claims select unnest(claimed), the_home;
        exception when unique_violation then
            return 'claim_taken';
        end;
    end if;
    if cardinality(released) > 0 then
        delete from porchlight.claims where home = the_home and claim = any (released);
    end if;

    insert into porchlight.homes values (the_home, new_version, new_due, new_signals_from)
        on conflict (id) do update set version = new_version, due = new_due, signals_from = new_signals_from;
    insert into porchlight.records
        select the_home, unnest(logs), unnest(days), new_version, unnest(sealed_records);
    if cardinality(keys) > 0 then
        insert into porchlight.dedupe_keys select distinct the_home, unnest(keys), today;
    end if;
    if cardinality(settled) > 0 then
        delete from porchlight.outbox where home = the_home and id = any (settled);
    end if;
    if cardinality(row_ids) > 0 then
        insert into porchlight.outbox select the_home, unnest(row_ids), unnest(row_dues), unnest(sealed_rows)
            on conflict (home, id) do update set due = excluded.due, sealed = excluded.sealed;
    end if;
    return 'committed';
end
$$;
