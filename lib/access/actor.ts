import { AppError } from '@/lib/errors/app-error';

export const roles = ['admin', 'operator', 'client', 'team'] as const;
export type Role = (typeof roles)[number];

export interface PersonActor {
  kind: 'person';
  id: string;
  email: string;
  role: Role;
  /** An operator without it works only on the missions that they made or were given. */
  allMissions?: boolean;
  /** While a job of theirs runs: its mission, which they had when they sent it. */
  jobMissionId?: number;
}

export interface KeyActor {
  kind: 'key';
  id: string;
  name: string;
  canRead: boolean;
  canWrite: boolean;
  /** The numbers of its missions, or `null` for all. */
  missions: number[] | null;
}

/** Someone who held dig lists, and may still hand in findings on them. They can read nothing. */
export interface HandInActor {
  kind: 'hand-in';
  id: string;
  /** Their address. */
  name: string;
  /** When their session was deleted, if it was. No list that came later was on their phone. */
  endedAt: string | null;
}

/** Whoever is acting. Every function that touches private records takes one and checks it. */
export type Actor = PersonActor | KeyActor | HandInActor;

export function isAdmin(actor: Actor): boolean {
  return actor.kind === 'person' && actor.role === 'admin';
}

/** Admins and operators. */
export function isStaff(actor: Actor): boolean {
  return actor.kind === 'person' && (actor.role === 'admin' || actor.role === 'operator');
}

/** Admins, and the operators whom an admin has trusted with every mission. */
export function hasAllMissions(actor: Actor): boolean {
  return isAdmin(actor) || (actor.kind === 'person' && isStaff(actor) && !!actor.allMissions);
}

/** An operator who works only on the missions that they made or were given. */
export function isLimited(actor: Actor): boolean {
  return isStaff(actor) && !hasAllMissions(actor);
}

/** A dig team sees the lists that were given to it, and nothing else. */
export function isTeam(actor: Actor): boolean {
  return actor.kind === 'person' && actor.role === 'team';
}

export function requireAdmin(actor: Actor): asserts actor is PersonActor {
  if (!isAdmin(actor)) throw new AppError('forbidden');
}

export function requireStaff(actor: Actor): asserts actor is PersonActor {
  if (!isStaff(actor)) throw new AppError('forbidden');
}

export function requireKey(actor: Actor): asserts actor is KeyActor {
  if (actor.kind !== 'key') throw new AppError('forbidden');
}

/** How histories name the actor. It is copied into them, so it outlives the person or key. */
export function actorName(actor: Actor): string {
  return actor.kind === 'person' ? actor.email : actor.name;
}
