/* Runs at least three million instructions for each of its arguments. */
int main(int count, char **arguments)
{
	for (volatile int left = (count - 1) * 1000000; left; left--)
		continue;
	return 0;
}
