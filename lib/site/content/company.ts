import { isDeepStrictEqual } from 'node:util';
import { requireAdmin, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import { companyChange, type Company, type CompanyChanges } from '@/lib/records/schemas/company';
import { withDefaults, type CompanyEdits } from '@/lib/site/company';
import { saveDocument } from './documents';
import { findPictures, pictureBytes } from './picture-files';
import { readDocument, type SiteDocument } from './read-document';

function present({ version, value }: SiteDocument<CompanyEdits>): Company {
  const details = withDefaults(value);
  return { ...details, logo: details.logo?.src ?? null, version };
}

export async function getCompany(actor: Actor): Promise<Company> {
  requireAdmin(actor);
  return present(await readDocument(await database(), 'company'));
}

function notOurs(path: string): AppError {
  return new AppError('invalid', { fields: [{ path, reason: phrase('site.unknownPicture') }] });
}

/** The changes as they are stored, once their pictures are known to be ours. */
export async function asCompanyEdits({ logo, ...rest }: CompanyChanges): Promise<CompanyEdits> {
  const db = await database();
  const photos = [...new Set(rest.team?.flatMap(({ photo }) => photo ?? []))];
  if ((await findPictures(db, photos)).length < photos.length) throw notOurs('team');
  if (logo === undefined) return rest;
  if (logo === null) return { ...rest, logo };
  const [picture] = await findPictures(db, [logo]);
  const bytes = logo.endsWith('.png') && (await pictureBytes(logo));
  if (!picture || !bytes) throw notOurs('logo');
  const dataUri = `data:image/png;base64,${bytes.toString('base64')}`;
  return { ...rest, logo: { ...picture, dataUri } };
}

export async function changeCompany(actor: Actor, input: unknown): Promise<Company> {
  requireAdmin(actor);
  const { version, ...changes } = parseInput(changeCompany.body, input);
  const edits = await asCompanyEdits(changes);
  const saved = await saveDocument<CompanyEdits>(actor, 'company', version, (current) => {
    // A member that is sent back unchanged goes on following its setting.
    const before = new Map(Object.entries(withDefaults(current)));
    const changed = Object.entries(edits).filter(
      ([name, value]) => !isDeepStrictEqual(value, before.get(name)),
    );
    return changed.length === 0 ? current : { ...current, ...Object.fromEntries(changed) };
  });
  return present(saved);
}
changeCompany.body = companyChange;
