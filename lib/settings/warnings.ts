import type { Settings } from '.';

/** Settings that let the server start, but leave something undone. Each names what to set. */
export function settingsWarnings(given: Settings, production: boolean): string[] {
  const { records, mail, serverless, authSecret, cronSecret } = given;
  const live = production && (serverless || mail === 'smtp');
  const checks: [boolean, string][] = [
    [
      given.temporaryDisk,
      'Neither DATABASE_URL nor DATA_DIR is set, and this disk may be temporary. An enquiry is acknowledged only once the mail server has it, and the console’s records may be lost.',
    ],
    [
      mail === 'none' && records === 'none',
      'Neither SMTP_URL nor DATABASE_URL is set, and nothing can be kept on disk. Every enquiry will be refused.',
    ],
    [
      mail === 'none' && records !== 'none',
      'SMTP_URL is not set. Enquiries are kept, but no mail and no sign-in link is sent.',
    ],
    [
      production && mail === 'files',
      'SMTP_URL is not set. Mail is written under DATA_DIR and printed here, and reaches nobody.',
    ],
    [records === 'postgres' && !authSecret, 'AUTH_SECRET is not set, so nobody can sign in.'],
    [
      records !== 'none' && given.adminEmails.length === 0 && !given.defaultAdmin,
      'ADMIN_EMAILS is not set, so only people who were invited earlier can sign in.',
    ],
    [
      records === 'none' && given.adminEmails.length > 0,
      'ADMIN_EMAILS is set, but sign-in also needs DATABASE_URL.',
    ],
    [
      authSecret !== null && authSecret.length < 32,
      'AUTH_SECRET is shorter than 32 characters, and could be guessed.',
    ],
    [
      serverless && records === 'postgres' && !cronSecret,
      'CRON_SECRET is not set, so failed mail is retried only after enquiries and console visits.',
    ],
    [
      live && new URL(given.siteUrl).hostname === 'localhost',
      `SITE_URL is ${given.siteUrl}. Mailed links lead there, and the console takes changes only from there.`,
    ],
    [
      /^http:\/\/.*@(?!(localhost|127\.0\.0\.1|\[::1\])[:/])/i.test(given.s3Url ?? ''),
      'S3_URL begins with http://, so files travel to and from the bucket unencrypted.',
    ],
    [
      records === 'none' && given.s3Url !== null,
      'S3_URL is set, but storing files also needs DATABASE_URL.',
    ],
    [
      live && !given.clientIpHeader,
      'CLIENT_IP_HEADER is not set, so requests are limited by email address alone.',
    ],
  ];
  return checks.filter(([applies]) => applies).map(([, warning]) => warning);
}
