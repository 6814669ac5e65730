// The yardstick for start-up.
int main() {}
