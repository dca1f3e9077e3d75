import type { Database } from '@/lib/db';
import { AppError } from '@/lib/errors/app-error';
import { settings } from '@/lib/settings';
import { databaseStore } from './database';
import { folderStore } from './folder';
import { S3Store } from './s3';
import { storeFailure, type Store, type StoreName } from './store';

const DATABASE_LIMIT_GB = 2;

export function configuredBucket(): S3Store {
  const { s3Url } = settings();
  if (!s3Url) throw storeFailure('files-refused', { store: 's3', code: 'S3_URL is not set' });
  return new S3Store(s3Url);
}

export function openStore(name: StoreName, db: Database): Store {
  if (name === 's3') return configuredBucket();
  return name === 'folder' ? folderStore : databaseStore(db);
}

export function assertFits(store: StoreName, sizeBytes: number): void {
  if (store !== 'database' || sizeBytes <= DATABASE_LIMIT_GB * 1024 ** 3) return;
  const values = { gigabytes: DATABASE_LIMIT_GB };
  throw new AppError('too-large', { key: 'too-large-for-database', values });
}
