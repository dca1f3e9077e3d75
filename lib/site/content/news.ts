// The published posts, as pages ask for them.
import { POSTS_A_PAGE, type NewsPage, type Pictures, type PublicPost } from '@/lib/site/news/terms';
import { heldContent, siteContent } from './index';

/** Nothing leads to the news until there is some. */
export function hasNews(): boolean {
  return heldContent().news.posts.length > 0;
}

export async function publishedPost(
  slug: string,
): Promise<{ post?: PublicPost; pictures: Pictures }> {
  const { posts, pictures } = (await siteContent()).news;
  return { post: posts.find((post) => post.slug === slug), pictures };
}

export async function newsPage(page: number): Promise<NewsPage> {
  const { posts } = (await siteContent()).news;
  return {
    posts: posts.slice((page - 1) * POSTS_A_PAGE, page * POSTS_A_PAGE),
    page,
    pages: Math.max(1, Math.ceil(posts.length / POSTS_A_PAGE)),
  };
}
