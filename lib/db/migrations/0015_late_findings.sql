CREATE TABLE "ended_sessions" (
	"id" text PRIMARY KEY NOT NULL,
	"token" text NOT NULL,
	"email" text NOT NULL,
	"ended_at" timestamp with time zone NOT NULL,
	"deleted_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "ended_sessions_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "held_lists" (
	"email" text NOT NULL,
	"list_id" integer NOT NULL,
	"held_from" timestamp with time zone DEFAULT now() NOT NULL,
	"held_until" timestamp with time zone,
	CONSTRAINT "held_lists_email_list_id_pk" PRIMARY KEY("email","list_id")
);
--> statement-breakpoint
ALTER TABLE "findings" ADD COLUMN "unread" json;--> statement-breakpoint
ALTER TABLE "held_lists" ADD CONSTRAINT "held_lists_list_id_dig_lists_id_fk" FOREIGN KEY ("list_id") REFERENCES "public"."dig_lists"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "ended_sessions_email" ON "ended_sessions" USING btree ("email");--> statement-breakpoint
CREATE FUNCTION keep_ended_session() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	INSERT INTO ended_sessions (id, token, email, ended_at)
	SELECT OLD.id, OLD.token, email, least(OLD.expires_at, now()) FROM people WHERE id = OLD.person_id
	ON CONFLICT DO NOTHING;
	RETURN OLD;
END $$;--> statement-breakpoint
CREATE TRIGGER sessions_ended BEFORE DELETE ON sessions
FOR EACH ROW EXECUTE FUNCTION keep_ended_session();--> statement-breakpoint
CREATE FUNCTION end_sessions_of_person() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	-- The cascade would come too late: the address is gone by then.
	DELETE FROM sessions WHERE person_id = OLD.id;
	RETURN OLD;
END $$;--> statement-breakpoint
CREATE TRIGGER people_removed BEFORE DELETE ON people
FOR EACH ROW EXECUTE FUNCTION end_sessions_of_person();--> statement-breakpoint
INSERT INTO held_lists (email, list_id, held_from)
SELECT p.email, l.id, l.issued_at
FROM dig_list_teams t JOIN people p ON p.id = t.person_id JOIN dig_lists l ON l.id = t.list_id;--> statement-breakpoint
INSERT INTO held_lists (email, list_id, held_from, held_until)
SELECT p.email, l.id, l.issued_at, max(a.at)
FROM audit_entries a
JOIN people p ON p.email = split_part(a.subject, ' ', 3)
JOIN dig_lists l ON l.id::text = substring(a.subject FROM '^L-0*(\d+) ')
WHERE a.action = 'list-taken-back'
GROUP BY p.email, l.id
ON CONFLICT DO NOTHING;
