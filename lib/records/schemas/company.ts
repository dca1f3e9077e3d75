import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import { publicEmail, publicPhone } from '@/lib/settings/environment';
import { companyLimits } from '@/lib/site/company-limits';
import { wholePost } from './post';
import { riskZones } from './risk-map';
import { documentVersion, textChanges } from './site';
import { text } from './values';

/** It may stand in a mail's header or an XML file. */
const line = (maxLength: number): z.ZodString =>
  text(maxLength)
    .min(1)
    .refine((value) => !/[\p{Cc}\u2028\u2029\ufffe\uffff]/u.test(value), because('site.oneLine'));

const picture = z.string().max(100).nullable().describe('A `src` from `POST /site/pictures`.');

const isWebAddress = (value: string): boolean =>
  /^https?:\/\/\S+$/i.test(value) && URL.canParse(value);

const details = z.object({
  name: line(companyLimits.name),
  logo: picture,
  email: line(254)
    .refine((value) => value.length > 254 || publicEmail.test(value), because('site.email'))
    .nullable(),
  phone: line(40)
    .refine((value) => value.length > 40 || publicPhone.test(value), because('site.phone'))
    .nullable(),
  address: line(companyLimits.address).nullable(),
  addressUk: line(companyLimits.address).nullable(),
  social: z
    .array(
      z.object({
        name: line(companyLimits.name),
        url: line(companyLimits.address).refine(isWebAddress, because('site.link')),
      }),
    )
    .max(companyLimits.social),
  team: z
    .array(
      z.object({
        name: line(companyLimits.person),
        role: line(companyLimits.person),
        nameUk: line(companyLimits.person).nullish(),
        roleUk: line(companyLimits.person).nullish(),
        photo: picture.optional(),
      }),
    )
    .max(companyLimits.team),
});

export const companyRecord = details.extend({ version: documentVersion });
export type Company = z.infer<typeof companyRecord>;

const changes = details.partial();
export type CompanyChanges = z.infer<typeof changes>;

export const companyChange = changes.extend({ version: documentVersion.optional() });

export const previewRequest = z.object({
  company: changes.optional(),
  changes: textChanges.optional(),
  zones: riskZones.optional(),
  post: wholePost.optional(),
});
