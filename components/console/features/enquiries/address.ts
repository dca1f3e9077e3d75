import type { InboxFilters } from '@/lib/enquiries/inbox';

/** A path with the filters that are set. */
export function withFilters(path: string, filters: InboxFilters & { cursor?: string }): string {
  const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
  return query ? `${path}?${query}` : path;
}

/** Every part is escaped, so a visitor's address cannot add recipients or a body of its own. */
export function replyLink(email: string, subject: string): string {
  const address = email.split('@').map(encodeURIComponent).join('@');
  return `mailto:${address}?subject=${encodeURIComponent(subject)}`;
}
