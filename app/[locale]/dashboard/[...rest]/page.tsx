import { notFound } from 'next/navigation';

/** The site's own 404 page is prerendered, so its scripts lack the nonce that is needed here. */
export default function UnknownConsolePage(): never {
  notFound();
}
