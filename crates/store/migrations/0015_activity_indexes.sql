-- These cover what the console filters and counts by, so that it reads no tally's long list of events to do so.
DROP INDEX audit_tallies_by_recency;
CREATE INDEX audit_tallies_by_recency
    ON audit_tallies (last_seq, first_seq, day, category, actor_id, person_id, agent_id, place_id);
CREATE INDEX audit_tallies_by_category ON audit_tallies (category, day, events, actor_id, person_id);
CREATE INDEX agent_hours_by_day ON agent_hours ((hour / 24), hour, succeeded, partial, rejected);
CREATE INDEX agent_hours_by_agent ON agent_hours (
    agent_id, hour, events, succeeded, partial, rejected, accepted_ops, rejected_ops, invited, revoked,
    last_seq, last_call_seq, last_report_seq
);
