import { ApiError, type Answer, type Api } from '@/lib/api/client';

const STORAGE_KEY = 'console-uploads';
const MOST_REMEMBERED = 50;

export type Upload = Answer<'GET /uploads/{id}'>;

/** An upload that this browser began, and that nothing has used up yet. */
export interface RememberedUpload {
  id: string;
  missionId: string;
  /** Of every byte of the file, so that no other file can carry its upload on. */
  fingerprint: string;
  /** Only for a file that is named after a reload, which a seed file must not be. */
  filename?: string;
}

export function rememberedUploads(): RememberedUpload[] {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '[]');
    return Array.isArray(stored) ? stored.filter((one) => typeof one?.id === 'string') : [];
  } catch {
    return [];
  }
}

function store(uploads: RememberedUpload[]): void {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(uploads.slice(-MOST_REMEMBERED)));
  } catch {
    // Where storage is full or forbidden, an upload still resumes until the page is left.
  }
}

export function remember(upload: RememberedUpload): void {
  store([...rememberedUploads(), upload]);
}

function forget(id: string): void {
  store(rememberedUploads().filter((upload) => upload.id !== id));
}

/** What the server has of an upload. One that has expired, or is somebody else's, is forgotten. */
export async function findUpload(
  api: Api,
  id: string,
  signal?: AbortSignal,
): Promise<Upload | null> {
  try {
    return await api('GET /uploads/{id}', { params: { id }, signal });
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 404) throw error;
    forget(id);
    return null;
  }
}

/** Frees the parts on the server. If that fails they expire by themselves. */
export function discardUpload(api: Api, id: string): void {
  forget(id);
  api('DELETE /uploads/{id}', { params: { id } }).catch(() => {});
}
