-- The schema that release 0.1.0 made on PostgreSQL, from `pg_dump --schema-only`. Never regenerate it.
CREATE TYPE public.stored_event_uuid AS (
	originator_id uuid,
	originator_version bigint,
	topic text,
	state bytea
);
CREATE FUNCTION public.es_insert_events_uuid(events public.stored_event_uuid[]) RETURNS SETOF bigint
    LANGUAGE plpgsql
    AS $$BEGIN    SET LOCAL lock_timeout = '10s';    NOTIFY "tablescribe_events";    RETURN QUERY    INSERT INTO "public"."tablescribe_events" AS t (    originator_id, originator_version, topic, state)    SELECT originator_id, originator_version, topic, state    FROM unnest(events)    RETURNING notification_id;END;$$;
CREATE TABLE public.tablescribe_events (
    originator_id uuid NOT NULL,
    originator_version bigint NOT NULL,
    topic text,
    state bytea,
    notification_id bigint NOT NULL
)
WITH (autovacuum_enabled='true', autovacuum_vacuum_threshold='100000000', autovacuum_vacuum_scale_factor='0.5', autovacuum_analyze_threshold='1000', autovacuum_analyze_scale_factor='0.01');
CREATE SEQUENCE public.tablescribe_events_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tablescribe_events_notification_id_seq OWNED BY public.tablescribe_events.notification_id;
CREATE TABLE public.tablescribe_keys (
    purpose text NOT NULL,
    private_key text NOT NULL
);
CREATE TABLE public.tablescribe_lessons (
    id text NOT NULL,
    listed integer NOT NULL,
    title text NOT NULL,
    card text NOT NULL
);
CREATE TABLE public.tablescribe_links (
    record text NOT NULL,
    token_hash text NOT NULL,
    id text NOT NULL,
    role text NOT NULL,
    seat text NOT NULL,
    revoked integer NOT NULL
);
CREATE TABLE public.tablescribe_requests (
    record text NOT NULL,
    key_hash text NOT NULL,
    request_hash text NOT NULL,
    after_version integer NOT NULL,
    until_version integer NOT NULL
);
CREATE TABLE public.tablescribe_schema (
    version integer NOT NULL
);
CREATE TABLE public.tablescribe_seeds (
    record text NOT NULL,
    commitment text NOT NULL,
    seed text NOT NULL
);
CREATE TABLE public.tablescribe_snapshots (
    originator_id uuid NOT NULL,
    originator_version bigint NOT NULL,
    topic text,
    state bytea
)
WITH (autovacuum_enabled='true', autovacuum_vacuum_threshold='100000000', autovacuum_vacuum_scale_factor='0.5', autovacuum_analyze_threshold='1000', autovacuum_analyze_scale_factor='0.01');
CREATE TABLE public.tablescribe_texts (
    record text NOT NULL,
    reference text NOT NULL,
    salt text NOT NULL,
    text text NOT NULL
);
CREATE TABLE public.tablescribe_variations (
    parent text NOT NULL,
    record text NOT NULL
);
CREATE TABLE public.tablescribe_view1_aliases (
    alias text NOT NULL COLLATE pg_catalog."C",
    player text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.tablescribe_view1_conflicts (
    record text NOT NULL COLLATE pg_catalog."C",
    n bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    place text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    seats text NOT NULL COLLATE pg_catalog."C",
    body bytea NOT NULL
);
CREATE TABLE public.tablescribe_view1_disputes (
    record text NOT NULL COLLATE pg_catalog."C",
    n bigint NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE public.tablescribe_view1_failures (
    record text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    reason text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.tablescribe_view1_points (
    record text NOT NULL COLLATE pg_catalog."C",
    n bigint NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE public.tablescribe_view1_ratings (
    board text NOT NULL COLLATE pg_catalog."C",
    player text NOT NULL COLLATE pg_catalog."C",
    rank text NOT NULL COLLATE pg_catalog."C",
    plays bigint NOT NULL,
    wins bigint NOT NULL,
    mu double precision NOT NULL,
    sigma double precision NOT NULL,
    rating double precision NOT NULL
);
CREATE TABLE public.tablescribe_view1_records (
    record text NOT NULL COLLATE pg_catalog."C",
    rank text NOT NULL COLLATE pg_catalog."C",
    digest bytea NOT NULL
);
CREATE TABLE public.tablescribe_view1_results (
    board text NOT NULL COLLATE pg_catalog."C",
    rank text NOT NULL COLLATE pg_catalog."C",
    placings bytea NOT NULL
);
CREATE TABLE public.tablescribe_view1_stale_boards (
    board text NOT NULL COLLATE pg_catalog."C",
    rank text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.tablescribe_view1_stale_records (
    rank text NOT NULL COLLATE pg_catalog."C",
    record text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.tablescribe_view1_standings (
    board text NOT NULL COLLATE pg_catalog."C",
    player text NOT NULL COLLATE pg_catalog."C",
    plays bigint NOT NULL,
    wins bigint NOT NULL,
    mu double precision NOT NULL,
    sigma double precision NOT NULL,
    rating double precision NOT NULL
);
CREATE TABLE public.tablescribe_view1_terms (
    term bigint NOT NULL,
    rank text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.tablescribe_view1_totals (
    subject text NOT NULL COLLATE pg_catalog."C",
    facet text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C",
    amount bigint NOT NULL
);
CREATE TABLE public.tablescribe_views (
    generation bigint NOT NULL,
    shape text NOT NULL COLLATE pg_catalog."C",
    live bigint NOT NULL,
    "position" bigint NOT NULL,
    turn bigint NOT NULL,
    touched bigint NOT NULL
);
ALTER TABLE ONLY public.tablescribe_events ALTER COLUMN notification_id SET DEFAULT nextval('public.tablescribe_events_notification_id_seq'::regclass);
ALTER TABLE ONLY public.tablescribe_events
    ADD CONSTRAINT tablescribe_events_pkey PRIMARY KEY (originator_id, originator_version);
ALTER TABLE ONLY public.tablescribe_keys
    ADD CONSTRAINT tablescribe_keys_pkey PRIMARY KEY (purpose);
ALTER TABLE ONLY public.tablescribe_lessons
    ADD CONSTRAINT tablescribe_lessons_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tablescribe_links
    ADD CONSTRAINT tablescribe_links_pkey PRIMARY KEY (record, token_hash);
ALTER TABLE ONLY public.tablescribe_requests
    ADD CONSTRAINT tablescribe_requests_pkey PRIMARY KEY (record, key_hash);
ALTER TABLE ONLY public.tablescribe_schema
    ADD CONSTRAINT tablescribe_schema_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.tablescribe_seeds
    ADD CONSTRAINT tablescribe_seeds_pkey PRIMARY KEY (record, commitment);
ALTER TABLE ONLY public.tablescribe_snapshots
    ADD CONSTRAINT tablescribe_snapshots_pkey PRIMARY KEY (originator_id, originator_version);
ALTER TABLE ONLY public.tablescribe_texts
    ADD CONSTRAINT tablescribe_texts_pkey PRIMARY KEY (record, reference);
ALTER TABLE ONLY public.tablescribe_variations
    ADD CONSTRAINT tablescribe_variations_pkey PRIMARY KEY (parent, record);
ALTER TABLE ONLY public.tablescribe_view1_aliases
    ADD CONSTRAINT tablescribe_view1_aliases_pkey PRIMARY KEY (alias);
ALTER TABLE ONLY public.tablescribe_view1_conflicts
    ADD CONSTRAINT tablescribe_view1_conflicts_pkey PRIMARY KEY (record, n);
ALTER TABLE ONLY public.tablescribe_view1_disputes
    ADD CONSTRAINT tablescribe_view1_disputes_pkey PRIMARY KEY (record, n);
ALTER TABLE ONLY public.tablescribe_view1_failures
    ADD CONSTRAINT tablescribe_view1_failures_pkey PRIMARY KEY (record);
ALTER TABLE ONLY public.tablescribe_view1_points
    ADD CONSTRAINT tablescribe_view1_points_pkey PRIMARY KEY (record, n);
ALTER TABLE ONLY public.tablescribe_view1_ratings
    ADD CONSTRAINT tablescribe_view1_ratings_pkey PRIMARY KEY (board, player, rank);
ALTER TABLE ONLY public.tablescribe_view1_records
    ADD CONSTRAINT tablescribe_view1_records_pkey PRIMARY KEY (record);
ALTER TABLE ONLY public.tablescribe_view1_results
    ADD CONSTRAINT tablescribe_view1_results_pkey PRIMARY KEY (board, rank);
ALTER TABLE ONLY public.tablescribe_view1_stale_boards
    ADD CONSTRAINT tablescribe_view1_stale_boards_pkey PRIMARY KEY (board);
ALTER TABLE ONLY public.tablescribe_view1_stale_records
    ADD CONSTRAINT tablescribe_view1_stale_records_pkey PRIMARY KEY (rank, record);
ALTER TABLE ONLY public.tablescribe_view1_standings
    ADD CONSTRAINT tablescribe_view1_standings_pkey PRIMARY KEY (board, player);
ALTER TABLE ONLY public.tablescribe_view1_terms
    ADD CONSTRAINT tablescribe_view1_terms_pkey PRIMARY KEY (term, rank);
ALTER TABLE ONLY public.tablescribe_view1_totals
    ADD CONSTRAINT tablescribe_view1_totals_pkey PRIMARY KEY (subject, facet, scope, value);
ALTER TABLE ONLY public.tablescribe_views
    ADD CONSTRAINT tablescribe_views_pkey PRIMARY KEY (generation);
CREATE UNIQUE INDEX tablescribe_events_notification_id_idx ON public.tablescribe_events USING btree (notification_id);
CREATE INDEX tablescribe_view1_aliases_by_player ON public.tablescribe_view1_aliases USING btree (player);
CREATE INDEX tablescribe_view1_ratings_by_rank ON public.tablescribe_view1_ratings USING btree (board, rank);
CREATE INDEX tablescribe_view1_records_by_rank ON public.tablescribe_view1_records USING btree (rank);
CREATE INDEX tablescribe_view1_standings_by_player ON public.tablescribe_view1_standings USING btree (board, rating, player);
CREATE INDEX tablescribe_view1_totals_by_value ON public.tablescribe_view1_totals USING btree (subject, facet, scope, amount, value);
