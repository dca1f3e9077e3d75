import { photoFix, photoTrack, type PhotoTrack } from '@/lib/formats/track/photo-track';
import { groupBy } from '@/lib/group-by';

/** A JPEG's EXIF and XMP come first, and each is at most 64 kB. */
const HEAD_BYTES = 256 * 1024;
const TAGS = { reviveValues: false, translateValues: false };

const isPhoto = ({ name }: File): boolean => /\.jpe?g$/i.test(name);

/** A dual camera saves its thermal photos beside the others, with `_T` at the end of the name. */
function logNameOf({ name, webkitRelativePath = '' }: File): string {
  const folder = webkitRelativePath.split('/').slice(0, -1).join('-').slice(-150) || 'photos';
  return `${folder}${/_T\.\w+$/.test(name) ? '-thermal' : ''}.track.gpx`;
}

/** Each folder's photos, by the name of the log that they make, and the files that are no photos. */
export function sortOutPhotos(files: File[]): { folders: Map<string, File[]>; others: File[] } {
  const visible = files.filter(
    ({ name, webkitRelativePath }) => !webkitRelativePath || !/^\.|^Thumbs\.db$/.test(name),
  );
  return {
    folders: groupBy(visible.filter(isPhoto), logNameOf),
    others: visible.filter((file) => !isPhoto(file)),
  };
}

/** Reads only the head of each photo. One that cannot be read counts as having no position. */
export async function trackOfPhotos(
  photos: File[],
  onProgress: (share: number) => void,
): Promise<PhotoTrack> {
  const { default: exifr } = await import('exifr');
  const text = new TextDecoder('latin1');
  async function fixOf(photo: File): Promise<ReturnType<typeof photoFix>> {
    const head = await photo.slice(0, HEAD_BYTES).arrayBuffer();
    return photoFix((await exifr.parse(head, TAGS)) ?? {}, text.decode(head));
  }
  const fixes = [];
  for (const [index, photo] of photos.entries()) {
    if (index % 20 === 0) onProgress(index / photos.length);
    fixes.push(await fixOf(photo).catch(() => undefined));
  }
  return photoTrack(fixes);
}
